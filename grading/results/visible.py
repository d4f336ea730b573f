"""What a student may see of their own work. Pages for students take marks and references from here alone."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils import timezone

from courses.models import Answer, Assignment, Question, Reference, Submission
from grading.models import Mark, Regrade


@dataclass(frozen=True)
class VisibleResult:
    """One question, with nothing in it that has not been released."""

    question: Question
    answer_id: int | None
    text: str
    references: list[Reference]
    points: Decimal | None = None
    comment: str = ""
    kind: str = ""  # of the mark, if one stands behind the points
    regrade: Regrade | None = None
    may_ask: bool = False


def visible(submission: Submission) -> list[VisibleResult]:
    """The submission may be an unsaved one, for a student who handed in nothing."""
    assignment = submission.assignment
    handed_in = Answer.objects.filter(submission=submission.pk, is_current=True)
    answers = {answer.question_id: answer for answer in handed_in.select_related("mark", "regrade")}
    # A reference made from a student's answer is still that student's work.
    shown = Reference.objects.filter(question__assignment=assignment, source=None, percent__gt=0)
    references = list(shown) if assignment.references_shown_at else []
    is_released = assignment.released_at and submission.handed_in_at and not submission.excused
    results = []
    for question in assignment.questions.all():
        answer = answers.get(question.pk)
        its_references = [reference for reference in references if reference.question_id == question.pk]
        result = VisibleResult(
            question, answer.pk if answer else None, answer.text if answer else "", its_references
        )
        results.append(_with_mark(result, answer, assignment) if is_released else result)
    return results


def takes_regrades(assignment: Assignment) -> bool:
    until = assignment.regrades_until
    return bool(
        assignment.released_at and until and timezone.now() <= until and not assignment.course.archived_at
    )


def _with_mark(result: VisibleResult, answer: Answer | None, assignment: Assignment) -> VisibleResult:
    question = result.question
    mark: Mark | None = getattr(answer, "mark", None)
    regrade: Regrade | None = getattr(answer, "regrade", None)
    result = replace(result, regrade=regrade)
    if question.outcome == Question.Outcome.VOID:
        return result
    if question.outcome == Question.Outcome.FULL_CREDIT:
        return replace(result, points=question.points)
    if mark is None:
        return result if result.text else replace(result, points=Decimal(0))
    return replace(
        result,
        points=mark.points,
        comment=mark.comment,
        kind=mark.kind,
        may_ask=takes_regrades(assignment) and not regrade,
    )
