"""Imports and exports: between the files of `courses.formats` and a course."""
