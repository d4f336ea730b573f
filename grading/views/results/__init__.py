"""The pages that come after marking: checking, comparing, teaching from it and releasing."""
