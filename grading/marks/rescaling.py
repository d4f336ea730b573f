"""What a change of a question's points does to its marks."""

from decimal import Decimal

from courses.assignments.actions.locks import lock_questions
from courses.models import Question, User
from grading.marks.content import Amendment, MarkContent, PointsChange
from grading.marks.rubric_history import record_rubric_change
from grading.marks.writer import amend_marks, remove_marks
from grading.models import Mark, MarkChange, QuestionRubric, Regrade, load_ticks
from grading.pipeline.requests import request_scoring


def rescale_marks(question: Question, old_points: Decimal, policy: str, user: User | None) -> None:
    """Inside the action that changed a question's points: "scale", "keep" or "remove" its marks.

    Its rubric is scaled only with "scale".
    """
    lock_questions([question.pk])
    marks = list(Mark.objects.filter(answer__question=question))
    change = PointsChange(old_points, question.points, is_scaled=policy == "scale")
    load_ticks(marks)
    _rescale_rubric(question, change, user)
    for regrade in Regrade.objects.filter(answer__question=question):
        regrade.points_before = change.convert(regrade.points_before)
        regrade.save(update_fields=["points_before"])
    if policy == "remove":
        remove_marks(marks, user, MarkChange.Cause.POINTS_CHANGED)
    else:
        amendments = [Amendment(mark, change.convert_mark(MarkContent.of(mark))) for mark in marks]
        amend_marks(amendments, user, MarkChange.Cause.POINTS_CHANGED, is_scaled=change.is_scaled)
    request_scoring([question.pk])


def _rescale_rubric(question: Question, change: PointsChange, user: User | None) -> None:
    before = QuestionRubric(question.pk, change.old, question.rubric_items.select_related("group"))
    for item in question.rubric_items.all():
        item.points = change.convert_signed(item.points)
        item.save(update_fields=["points"])
    for group in question.rubric_groups.all():
        if group.cap is not None:
            group.cap = change.convert(group.cap)
            group.save(update_fields=["cap"])
    record_rubric_change(before, QuestionRubric.of(question), user)
