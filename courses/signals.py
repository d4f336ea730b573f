"""How `courses` talks to `grading`. A change is sent inside the transaction that made it."""

from typing import Any

from django.dispatch import Signal

# question_ids: their answers were handed in, imported, dropped, restored or erased.
answers_changed = Signal()

# question_ids: their text, references or scoring options changed. Sent by `actions.revisions.revise`.
questions_changed = Signal()

# question (already saved with its new points), old_points, user, and the policy for its marks and rubric:
# "scale" them, "keep" them (capped at the new points) or "remove" the marks.
points_changed = Signal()

# copies: the new questions, already saved, by the id of the question that each was copied from.
questions_copied = Signal()

# copy, source: two courses.
course_copied = Signal()

# enrolment: it is about to lose its account.
detaching = Signal()

# users: each has a new slip, and any old one no longer works.
slips_issued = Signal()

# question_ids: the receiver replies with how many marks they have, or rubric items with points.
count_marks = Signal()
count_rubric_points = Signal()


def total_count(signal: Signal, question_ids: list[int]) -> int:
    replies: list[tuple[Any, Any]] = signal.send(None, question_ids=question_ids)
    return sum(count for _, count in replies)
