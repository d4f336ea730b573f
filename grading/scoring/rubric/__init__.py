"""Rubrics: what ticks are worth, and which items an answer probably earns.

`items`, `splitting` and `draft` load no library, so pages may use them. The other modules need numpy, and
are reached through `grading.scoring.adaptive`.
"""
