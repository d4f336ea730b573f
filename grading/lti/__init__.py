"""LTI 1.3: working inside an LMS."""
