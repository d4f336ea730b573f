from collections.abc import Iterable

from courses.queue import wake
from grading import tasks
from grading.models import ScoringRequest


def request_scoring(question_ids: Iterable[int], is_urgent: bool = True) -> None:
    """Record, inside an action, that these questions' suggestions are out of date."""
    requests = [ScoringRequest(question_id=pk, is_urgent=is_urgent) for pk in set(question_ids)]
    if ScoringRequest.objects.bulk_create(requests):
        wake(tasks.score)
