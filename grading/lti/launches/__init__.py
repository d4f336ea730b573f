"""From a click in the LMS to a launch that has been checked."""
