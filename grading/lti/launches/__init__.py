"""From a click in the LMS to a session here."""
