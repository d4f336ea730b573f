"""Where a suggestion must stay out of sight."""

from collections.abc import Iterable

from courses.access import Request
from courses.models import Answer
from grading.marks.alike import ids_with_equals
from grading.models import FrozenSuggestion, SpotCheck

BLIND = "marks_blind"  # a key of the session


def marks_blind(request: Request) -> bool:
    """Whether this marker has chosen to see no suggestion at all."""
    return bool(request.session.get(BLIND))


def blind_answer_ids(question_ids: Iterable[int]) -> set[int]:
    """The answers whose suggestion no page may show: those in an open sample, and any equal to one."""
    open_checks = SpotCheck.objects.filter(errors=None)
    drawn = FrozenSuggestion.objects.filter(
        spot_check__in=open_checks, place__isnull=False, answer__question__in=question_ids
    )
    return ids_with_equals(Answer.objects.filter(pk__in=drawn.values("answer")))
