from collections.abc import Iterable

from django.dispatch import Signal

from courses.queue import wake
from grading.models import Priority, ScoringRequest

SCORE_TASK = "grading.pipeline.tasks.score"
# In a single process, the worker would slow the page that follows a mark. This lets that page go first.
NEXT_PAGE_SECONDS = 0.1

# question_id: a worker has its lease, and its answer key is to mark what has arrived or changed.
key_marks_due = Signal()


def request_scoring(question_ids: Iterable[int], priority: Priority | None = None) -> None:
    """Record, inside an action, that these questions have answers, trials or outdated marks to score."""
    question_ids = set(question_ids)
    if priority is None:
        priority = Priority.INTERACTIVE if len(question_ids) == 1 else Priority.NEW_ANSWERS
    requests = [ScoringRequest(question_id=pk, priority=priority) for pk in question_ids]
    if ScoringRequest.objects.bulk_create(requests):
        wake(SCORE_TASK, after_seconds=NEXT_PAGE_SECONDS if priority == Priority.INTERACTIVE else 0)
