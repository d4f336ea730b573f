"""Registering an LMS, and managing it afterwards."""
