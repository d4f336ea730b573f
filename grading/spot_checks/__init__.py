"""Knowing when to stop: what is left to mark, what a random sample of it proves, and what may be accepted."""

from grading.spot_checks.blind import blind_answer_ids

__all__ = ["blind_answer_ids"]
