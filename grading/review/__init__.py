"""The pages on which answers are read and marked."""
