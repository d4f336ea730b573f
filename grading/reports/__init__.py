"""Compare, consistency and insights. These modules load numpy, so views import them when they run."""
