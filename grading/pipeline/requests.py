from collections.abc import Iterable

from courses.queue import wake
from grading.models import Priority, ScoringRequest
from grading.pipeline import tasks


def request_scoring(question_ids: Iterable[int], priority: Priority | None = None) -> None:
    """Record, inside an action, that these questions' suggestions are out of date."""
    question_ids = set(question_ids)
    if priority is None:
        priority = Priority.INTERACTIVE if len(question_ids) == 1 else Priority.NEW_ANSWERS
    requests = [ScoringRequest(question_id=pk, priority=priority) for pk in question_ids]
    if ScoringRequest.objects.bulk_create(requests):
        wake(tasks.score)
