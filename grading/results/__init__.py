"""What each student has earned, its release, and regrades."""
