"""Readers and writers of spreadsheets and LMS files. Plain Python, no Django."""
