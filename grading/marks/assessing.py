"""Keeping what a second person gave, beside the answer's mark."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from courses.assignments.actions.locks import lock_questions
from courses.models import Question
from grading.marks.content import MarkContent
from grading.marks.tick_sets import store_tick_sets
from grading.marks.writer import POINTS_CHANGED
from grading.models import QuestionRubric


def lock_unchanged(question: Question) -> None:
    """Lock the question, which must still be worth what its marker saw."""
    if lock_questions([question.pk])[question.pk].points != question.points:
        raise ValidationError(POINTS_CHANGED)


def assessment_fields(question: Question, content: MarkContent) -> dict[str, object]:
    """The fields of an `Assessment` that says this. The caller locks the question."""
    set_ids = store_tick_sets(QuestionRubric.of(question), [content.ticks])
    return {
        "points": content.points,
        "out_of": question.points,
        "comment": content.own_comment,
        "tick_set_id": set_ids[content.ticks],
        "made_at": timezone.now(),
    }
