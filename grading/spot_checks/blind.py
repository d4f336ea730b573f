from collections.abc import Iterable

from courses.models import Answer, Question
from grading.equal_answers import ids_with_equals
from grading.models import FrozenSuggestion, SpotCheck


def blind_answer_ids(question: Question) -> set[int]:
    """The answers whose suggestion no page may show: those in an open sample, and any equal to one."""
    return blind_in([question.pk])


def blind_in(question_ids: Iterable[int]) -> set[int]:
    open_checks = SpotCheck.objects.filter(errors=None)
    drawn = FrozenSuggestion.objects.filter(
        spot_check__in=open_checks, place__isnull=False, answer__question__in=question_ids
    )
    return ids_with_equals(Answer.objects.filter(pk__in=drawn.values("answer")))
