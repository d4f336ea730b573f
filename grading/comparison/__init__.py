"""Suggestions against people's marks. Its modules load numpy, so views import them when they run."""
