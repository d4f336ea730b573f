"""What a change of a question's points does to its marks."""

from dataclasses import dataclass, replace
from decimal import Decimal

from courses.models import Question, User
from courses.points import round_points
from grading.marks.content import Amendment, MarkContent
from grading.marks.writer import amend_marks, lock_questions, remove_marks
from grading.models import Mark, MarkChange, Regrade
from grading.pipeline.requests import request_scoring


@dataclass(frozen=True)
class PointsChange:
    old: Decimal
    new: Decimal
    is_scaled: bool  # otherwise points are kept, up to the new maximum

    def convert(self, points: Decimal) -> Decimal:
        return min(round_points(points * self.new / self.old) if self.is_scaled else points, self.new)

    def convert_mark(self, content: MarkContent) -> MarkContent:
        before = None if content.before_deductions is None else self.convert(content.before_deductions)
        return replace(content, points=self.convert(content.points), before_deductions=before)


def rescale_marks(question: Question, old_points: Decimal, policy: str, user: User | None) -> None:
    """Inside the action that changed a question's points: "scale", "keep" or "remove" its marks."""
    lock_questions([question.pk])
    marks = list(Mark.objects.filter(answer__question=question))
    # With no marks no one is asked for a policy, so the deductions stay as they were typed.
    change = PointsChange(old_points, question.points, is_scaled=policy == "scale" and bool(marks))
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
        amend_marks(amendments, user, MarkChange.Cause.POINTS_CHANGED)
    request_scoring([question.pk])
