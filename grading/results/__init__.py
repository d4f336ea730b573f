"""What each student has earned, and what they may see of it."""
