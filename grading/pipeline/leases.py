"""One worker at a time has a question in hand. If it dies, its lease runs out and another takes over."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Min, QuerySet
from django.utils import timezone

from grading.models import Priority, QuestionScoring, ScoringRequest

LEASE = timedelta(seconds=30)


@dataclass(frozen=True)
class Lease:
    question_id: int
    until: datetime
    attempts: int  # this one included
    requests: dict[int, int]  # the priority of each, by id
    due_at: datetime

    @property
    def priority(self) -> int:
        return min(self.requests.values(), default=Priority.IDLE)

    @property
    def has_waited(self) -> bool:
        """Whether it has been to the back of the queue, however many answers have arrived since."""
        return self.priority >= Priority.BATCH or Priority.BATCH in self.requests.values()

    @property
    def held(self) -> QuerySet[QuestionScoring]:
        """The question's row, unless another worker has taken over."""
        return QuestionScoring.objects.filter(pk=self.question_id, leased_until=self.until)

    def finish(self, next_priority: Priority | None, **state: object) -> bool:
        """Inside a transaction, close the requests that were served. False if a newer result may exist."""
        if not self.held.update(leased_until=None, attempts=0, **state):
            return False
        ScoringRequest.objects.filter(pk__in=self.requests).delete()
        if next_priority is not None:
            ScoringRequest.objects.create(
                question_id=self.question_id, priority=next_priority, due_at=self.due_at
            )
        return True


def available() -> QuerySet[ScoringRequest]:
    now = timezone.now()
    return ScoringRequest.objects.filter(due_at__lte=now).exclude(question__scoring__leased_until__gt=now)


def claim() -> Lease | None:
    """The most urgent question, with all its requests: a burst of marks causes one refresh."""
    waiting = available().values_list("question_id").annotate(top=Min("priority"), since=Min("due_at"))
    for question_id, _, due_at in waiting.order_by("top", "since", "question_id")[:16]:
        with transaction.atomic():
            now = timezone.now()
            QuestionScoring.objects.bulk_create([QuestionScoring(pk=question_id)], ignore_conflicts=True)
            row = QuestionScoring.objects.filter(pk=question_id)
            if row.exclude(leased_until__gt=now).update(leased_until=now + LEASE, attempts=F("attempts") + 1):
                requests = dict(
                    ScoringRequest.objects.filter(question=question_id).values_list("pk", "priority")
                )
                attempts = row.values_list("attempts", flat=True).get()
                return Lease(question_id, now + LEASE, attempts, requests, due_at)
    return None


def break_leases() -> None:
    """For the only worker, as it starts: whoever held them is gone."""
    QuestionScoring.objects.exclude(leased_until=None).update(leased_until=None)
