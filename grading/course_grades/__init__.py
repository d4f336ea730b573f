"""Categories, each student's course grade, and the gradebook."""
