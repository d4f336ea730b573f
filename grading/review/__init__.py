"""What the marking pages read. Their writers are in `grading.actions`."""
