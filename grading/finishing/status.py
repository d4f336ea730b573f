"""Where each written answer stands on the way to a mark."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Case, Count, F, Q, QuerySet, Value, When

from courses.models import Answer
from grading.marks.scope import Scope
from grading.models import SpotCheck
from grading.models.suggestions import DEFAULT_METHOD


class MarkingStatus(StrEnum):
    MARKED = "marked"
    FLAGGED = "flagged"
    UNSCORED = "unscored"  # or not fully scored
    SKIPPED = "skipped"  # drawn for a sample, and left without a mark
    FROZEN = "frozen"  # by a check, and nothing that the suggestion rests on has changed since
    UNCHECKED = "unchecked"


POOL = (MarkingStatus.SKIPPED, MarkingStatus.FROZEN, MarkingStatus.UNCHECKED)

_TRUSTED = Q(
    suggestion__flags="",
    suggestion__credit__isnull=False,
    suggestion__method=DEFAULT_METHOD,
    suggestion__awaits_entailment=False,
    suggestion__revision=F("question__revision"),
)
_UNCHANGED = Q(
    frozen__revision=F("question__revision"),
    frozen__out_of=F("question__points"),
    frozen__step=F("question__step"),
)
_STATUS = Case(
    When(mark__isnull=False, then=Value(MarkingStatus.MARKED.value)),
    When(_TRUSTED, then=Case(
        When(frozen__verdict__gt="", then=Value(MarkingStatus.SKIPPED.value)),
        When(_UNCHANGED, then=Value(MarkingStatus.FROZEN.value)),
        default=Value(MarkingStatus.UNCHECKED.value),
    )),
    When(suggestion__flags__gt="", then=Value(MarkingStatus.FLAGGED.value)),
    default=Value(MarkingStatus.UNSCORED.value),
)  # fmt: skip


def answers_in(scope: Scope) -> QuerySet:
    """The answers that need a mark or have one, each with its `status`."""
    return Answer.objects.markable().filter(question__in=scope.questions).annotate(status=_STATUS)


def checks_of(scope: Scope) -> QuerySet[SpotCheck]:
    """The checks that took in any question of this scope, latest first."""
    checks = SpotCheck.objects.filter(assignment=scope.assignment)
    return checks.filter(Q(question=scope.question) | Q(question=None)) if scope.question else checks


def is_overtaken(check: SpotCheck) -> bool:
    """Whether a question has changed since this check froze its suggestions."""
    frozen = Answer.objects.filter(frozen__spot_check=check)
    return frozen.count() > frozen.filter(_UNCHANGED).count()


@dataclass
class Tally:
    """How many answers have each status."""

    counts: Counter[str] = field(default_factory=Counter)
    frozen_by: Counter[int] = field(default_factory=Counter)  # each check's share of the frozen ones
    to_read: int = 0  # unmarked answers, with equal ones counted once

    @property
    def unmarked(self) -> int:
        return self.counts.total() - self.counts[MarkingStatus.MARKED]

    @property
    def acceptable(self) -> int:
        return self.counts[MarkingStatus.FROZEN] + self.counts[MarkingStatus.UNCHECKED]

    @property
    def for_a_person(self) -> int:
        return self.unmarked - self.acceptable

    @property
    def pool(self) -> int:
        return sum(self.counts[status] for status in POOL)


def tally(scope: Scope) -> tuple[Tally, dict[int, Tally]]:
    """For the whole scope, and by question."""
    whole = Tally()
    by_question: dict[int, Tally] = defaultdict(Tally)
    rows = (
        answers_in(scope)
        .values_list("question", "status", "frozen__spot_check")
        .annotate(Count("pk"), Count("suggestion__key", distinct=True))
    )
    for question, status, check, count, wordings in rows:
        for one in (whole, by_question[question]):
            one.counts[status] += count
            if status == MarkingStatus.FROZEN:
                one.frozen_by[check] += count
            if status != MarkingStatus.MARKED:
                one.to_read += count if status == MarkingStatus.UNSCORED else wordings
    return whole, by_question
