"""How `courses` tells `grading` what changed. Each is sent inside the transaction that made the change."""

from django.dispatch import Signal

# question_ids: their answers were handed in, imported, dropped, restored or erased.
answers_changed = Signal()

# question_ids: their text, references or scoring options changed. Sent by `actions.revisions.revise`.
questions_changed = Signal()
