"""Assistants practise on answers that an instructor marked. It changes no mark, and teaches nothing."""
