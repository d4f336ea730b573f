"""The pages that lead each person to their next task."""
