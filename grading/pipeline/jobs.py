"""A question that a worker has leased, with the requests that it will serve."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from grading.models import Priority, QuestionScoring, ScoringRequest

MOST_TRIED = 16  # questions, when other workers keep being first


@dataclass(frozen=True)
class Job:
    scoring: QuestionScoring  # holds the lease
    requests: dict[int, int]  # the priority of each, by id
    due_at: datetime

    @property
    def priority(self) -> int:
        return min(self.requests.values(), default=Priority.IDLE)

    @property
    def has_waited(self) -> bool:
        """Whether it has been to the back of the queue, however many answers have arrived since."""
        return self.priority >= Priority.BATCH or Priority.BATCH in self.requests.values()

    def finish(self, next_priority: Priority | None, **state: object) -> bool:
        """Inside a transaction, close the requests that were served. False if a newer result may exist."""
        if not self.scoring.end_lease(attempts=0, **state):
            return False
        ScoringRequest.objects.filter(pk__in=self.requests).delete()
        if next_priority is not None:
            ScoringRequest.objects.create(
                question_id=self.scoring.pk, priority=next_priority, due_at=self.due_at
            )
        return True


def available() -> QuerySet[ScoringRequest]:
    now = timezone.now()
    return ScoringRequest.objects.filter(due_at__lte=now).exclude(question__scoring__leased_until__gt=now)


def claim() -> Job | None:
    """The most urgent question, with all its requests: a burst of marks causes one refresh."""
    waiting = available().values_list("question_id").annotate(top=Min("priority"), since=Min("due_at"))
    for question_id, _, due_at in waiting.order_by("top", "since", "question_id")[:MOST_TRIED]:
        with transaction.atomic():
            scoring, _ = QuestionScoring.objects.get_or_create(pk=question_id)
            if scoring.take_lease():
                requests = ScoringRequest.objects.filter(question=question_id)
                return Job(scoring, dict(requests.values_list("pk", "priority")), due_at)
    return None
