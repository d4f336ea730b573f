"""How scoring is going, for staff, the status page and the health check."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from courses.models import Answer
from courses.models.assignments import Kind
from grading.models import Priority, ScoringRequest, StoredFeatures, Worker
from grading.pipeline.requests import request_scoring

FORGOTTEN_AFTER = timedelta(minutes=2)  # of silence from a worker
CLOCK_TOLERANCE = timedelta(minutes=1)  # by which two machines' clocks may differ


def workers() -> QuerySet[Worker]:
    """Those heard from lately. Each tells of its encoder: ready, downloading, or why it is not to be had."""
    now = timezone.now()
    lately = (now - FORGOTTEN_AFTER, now + CLOCK_TOLERANCE)  # a later time is from before the clock went back
    return Worker.objects.filter(seen_at__range=lately).order_by("-seen_at")


@dataclass(frozen=True)
class Backlog:
    questions: int  # whose suggestions are being made or refreshed
    answers: int  # with no suggestion yet
    oldest_answer_at: datetime | None  # when the longest wait of those began


def backlog(**filters: object) -> Backlog:
    """Filters apply to the requests, as `question__assignment=...` does."""
    requests = ScoringRequest.objects.filter(
        due_at__lte=timezone.now(), priority__lt=Priority.IDLE, **filters
    )
    since = dict(requests.values_list("question").annotate(Min("due_at")))
    if not since:
        return Backlog(0, 0, None)
    awaits_key = Q(mark=None, submission__excused=False) & ~Q(text="")
    waiting = Answer.objects.current().filter(question__in=since, suggestion=None)
    unscored = waiting.filter(Q(question__kind=Kind.WRITTEN) | awaits_key)
    counts = dict(unscored.values_list("question").annotate(Count("pk")))
    return Backlog(len(since), sum(counts.values()), min((since[pk] for pk in counts), default=None))


def is_refreshing(question_ids: Iterable[int]) -> bool:
    """Whether some of their risks are yet to follow a mark, a hand-in or an edit."""
    return ScoringRequest.objects.filter(question__in=question_ids, priority__lt=Priority.IDLE).exists()


def count_awaiting_unaided(answers: QuerySet[Answer]) -> int:
    """How many of these a worker has yet to score without their marks, for the question as it stands."""
    queued = answers.filter(question__in=ScoringRequest.objects.values("question"))
    is_done = Q(suggestion__unaided_credit__isnull=False) | Q(suggestion__credit=None)
    is_current = Q(suggestion__revision=F("question__revision"))
    return queued.aggregate(left=Count("pk") - Count("pk", filter=is_done & is_current))["left"]


def failed_answers() -> QuerySet[Answer]:
    """Those that need review because scoring failed on them three times."""
    return Answer.objects.current().filter(suggestion__isnull=False, suggestion__credit=None)


@transaction.atomic
def retry_failed() -> int:
    """Ask again for the answers that failed. Returns how many they are."""
    question_ids = list(failed_answers().values_list("question", flat=True))
    StoredFeatures.objects.filter(question__in=set(question_ids), data=None).delete()
    request_scoring(question_ids)
    return len(question_ids)
