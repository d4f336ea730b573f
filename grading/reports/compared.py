"""The marks that may honestly be compared with a suggestion: on Compare, and in the Answers export."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from courses.models import Answer, Question, Reference
from grading.marks.alike import ids_with_equals
from grading.marks.blindness import VisibleSuggestions
from grading.models import JUDGED_KINDS, MarkKind
from grading.pipeline.status import count_awaiting_unaided

IS_BLIND = Q(mark__is_blind=True) | Q(mark__kind=MarkKind.IMPORTED)


def compared_answers(question_ids: Collection[int], visible: VisibleSuggestions) -> QuerySet:
    # An answer that became a reference proves nothing: the scorer was simply told its credit.
    told = Answer.objects.filter(pk__in=Reference.objects.filter(question__in=question_ids).values("source"))
    answers = visible.join(_judged(question_ids)).filter(visible__unaided_credit__isnull=False)
    return answers.exclude(pk__in=ids_with_equals(told))


def count_being_scored(question_ids: Collection[int]) -> int:
    """The marks whose suggestion a worker has yet to make, or to make again for a changed question."""
    return count_awaiting_unaided(_judged(question_ids))


def _judged(question_ids: Collection[int]) -> QuerySet[Answer]:
    """Leaves out marks that no one read, and all but one of the marks given to a group together."""
    questions = Question.objects.needing_marks().written().filter(pk__in=question_ids)
    return Answer.objects.markable().filter(
        question__in=questions, mark__kind__in=JUDGED_KINDS, mark__is_copy=False
    )
