"""The one writer of marks, which answers count, and what a marker may see."""
