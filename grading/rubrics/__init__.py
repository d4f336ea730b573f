"""Writing a question's rubric."""
