"""Which marks a spot check draws from, and what it found."""

from dataclasses import dataclass

from django.db.models import QuerySet

from courses.models import Answer, Assignment
from grading.finishing.bound import is_too_many, most_off
from grading.models import FrozenSuggestion, MarkKind, SpotCheck

SAMPLE_SIZE = 30  # or every accepted mark, if there are fewer

SampleResult = FrozenSuggestion.SampleResult


def accepted_answers(assignment: Assignment) -> QuerySet[Answer]:
    """Those whose mark no person read."""
    return Answer.objects.needing_marks().filter(question__assignment=assignment, mark__kind=MarkKind.BULK)


@dataclass(frozen=True)
class AuditFinding:
    marked: int  # of the sample; fewer than were drawn if the check was ended early
    off: int
    others: int  # that were not drawn
    most_off: int  # of those, with 95% confidence
    has_failed: bool


def finding_of(check: SpotCheck) -> AuditFinding:
    assert check.errors is not None
    off = check.sample.filter(verdict=SampleResult.OFF).count()
    marked = check.sample_size - check.errors + off
    return AuditFinding(
        marked=marked,
        off=off,
        others=check.pool_size - check.sample_size,
        most_off=most_off(check.pool_size, check.sample_size, check.errors, check.number),
        has_failed=is_too_many(off, check.pool_size, check.allowed_off, marked),
    )
