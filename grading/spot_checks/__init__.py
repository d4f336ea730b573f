"""Knowing when to stop: what is left to mark, what a random sample of it proves, and what may be accepted."""
