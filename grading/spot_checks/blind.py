from collections.abc import Iterable

from courses.models import Question
from grading.models import FrozenSuggestion, Suggestion


def blind_answer_ids(question: Question) -> set[int]:
    """The answers whose suggestion no page may show: those in an open sample, and any equal to one."""
    return blind_in([question.pk])


def blind_in(question_ids: Iterable[int]) -> set[int]:
    sample = FrozenSuggestion.objects.filter(
        spot_check__errors=None, place__isnull=False, answer__question__in=question_ids
    )
    drawn = list(sample.values_list("answer", "answer__question", "key"))
    if not drawn:
        return set()
    ids, questions, keys = map(set, zip(*drawn, strict=True))
    wordings = {(question, key) for _, question, key in drawn}
    equal = Suggestion.objects.filter(answer__question__in=questions, key__in=keys)
    return ids | {
        pk
        for pk, question, key in equal.values_list("answer", "answer__question", "key")
        if (question, key) in wordings
    }
