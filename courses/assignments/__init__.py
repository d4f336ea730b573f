"""Writing, copying and deleting assignments, and the rule for deadlines."""
