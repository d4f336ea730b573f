"""Keeping the LMS’s gradebook in step with released totals."""
