"""Several markers, and whose answers are whose to mark."""
