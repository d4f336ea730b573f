"""How `courses` tells `grading` what changed. Each is sent inside the transaction that made the change."""

from django.dispatch import Signal

# question_ids: their answers were handed in, imported, dropped, restored or erased.
answers_changed = Signal()

# question_ids: their text, references or scoring options changed. Sent by `actions.revisions.revise`.
questions_changed = Signal()

# question (already saved with its new points), old_points, user, and the policy for its marks:
# "scale" them, "keep" them (capped at the new points) or "remove" them.
points_changed = Signal()
