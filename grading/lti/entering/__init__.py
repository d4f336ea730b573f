"""From a checked launch to its page: the questions on the way, and the session at the end."""
