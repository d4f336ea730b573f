"""Keeping a course’s people in step with the LMS."""
