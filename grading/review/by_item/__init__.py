"""One rubric item across a question’s answers, read by their supporting sentences."""
