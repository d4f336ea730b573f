"""Tying an LMS course to a course, and an activity to an assignment."""
