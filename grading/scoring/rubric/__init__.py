"""A rubric, what its ticks are worth, and a first draft. It loads no library, so pages may use it."""
