"""Images in questions and instructions."""
