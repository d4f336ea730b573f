"""What a change of a question's points does to its marks."""

from decimal import Decimal

from courses.assignments.actions.locks import lock_questions
from courses.models import Question, User
from grading.marks.content import Amendment, MarkContent, PointsChange
from grading.marks.writer import amend_marks, remove_marks
from grading.models import Mark, MarkChange, Regrade
from grading.pipeline.requests import request_scoring


def rescale_marks(question: Question, old_points: Decimal, policy: str, user: User | None) -> None:
    """Inside the action that changed a question's points: "scale", "keep" or "remove" its marks.

    Its deductions are scaled only with "scale".
    """
    lock_questions([question.pk])
    marks = list(Mark.objects.filter(answer__question=question))
    change = PointsChange(old_points, question.points, is_scaled=policy == "scale")
    for comment in question.saved_comments.all():
        comment.deduction = change.convert(comment.deduction)
        comment.save(update_fields=["deduction"])
    for regrade in Regrade.objects.filter(answer__question=question):
        regrade.points_before = change.convert(regrade.points_before)
        regrade.save(update_fields=["points_before"])
    if policy == "remove":
        remove_marks(marks, user, MarkChange.Cause.POINTS_CHANGED)
    else:
        amendments = [Amendment(mark, change.convert_mark(MarkContent.of(mark))) for mark in marks]
        amend_marks(amendments, user, MarkChange.Cause.POINTS_CHANGED, is_scaled=change.is_scaled)
    request_scoring([question.pk])
