"""Keeping what a second person gave, beside the answer's mark."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from courses.assignments.actions.locks import lock_questions
from courses.models import Question
from grading.marks.content import MarkContent, PointsChange
from grading.marks.tick_sets import store_tick_sets
from grading.marks.writer import POINTS_CHANGED
from grading.models import QuestionRubric
from grading.models.assessments import Assessment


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


def as_it_would_be_now(given: Assessment, question: Question) -> MarkContent:
    """Had it been a mark, it would have followed the question's points and its rubric."""
    assert given.points is not None and given.out_of and given.made_at
    content, out_of = MarkContent(given.points, given.comment, given.ticks), given.out_of
    for change in question.rubric_changes.all():
        if change.changed_at <= given.made_at:
            continue
        before, after = map(QuestionRubric.from_snapshot, (change.before, change.after))
        if before.maximum == after.maximum:
            content = PointsChange(out_of, before.maximum, is_scaled=True).convert_mark(content)
            content, out_of = content.after_edit(before, after), after.maximum
    return PointsChange(out_of, question.points, is_scaled=True).convert_mark(content)
