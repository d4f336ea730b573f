"""When to stop reading, and what may be accepted unread."""
