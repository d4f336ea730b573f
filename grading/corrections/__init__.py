"""Putting a question right after marking has begun."""
