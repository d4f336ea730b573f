"""Teaching from a question: how its marks are spread, and what the class got wrong."""
