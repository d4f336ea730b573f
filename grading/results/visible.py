"""What a student may see of their own work. Pages for students take marks and references from here alone."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils import timezone

from courses.models import Answer, Assignment, Question, Reference, Submission
from grading.models import Regrade
from grading.results.answer_result import GivenMark, result_of


@dataclass(frozen=True)
class VisibleResult:
    """One question, with nothing in it that has not been released."""

    question: Question
    answer_id: int | None
    text: str
    references: list[Reference]
    points: Decimal | None = None
    mark: GivenMark | None = None  # if one stands behind the points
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
        answer = answers.get(question.pk) or Answer()
        answer.question, answer.submission = question, submission
        its_references = [reference for reference in references if reference.question_id == question.pk]
        result = VisibleResult(question, answer.pk, answer.text, its_references)
        results.append(_released(result, answer, assignment) if is_released else result)
    return results


def takes_regrades(assignment: Assignment) -> bool:
    until = assignment.regrades_until
    return bool(
        assignment.released_at and until and timezone.now() <= until and not assignment.course.archived_at
    )


def _released(shown: VisibleResult, answer: Answer, assignment: Assignment) -> VisibleResult:
    result = result_of(answer)
    regrade: Regrade | None = getattr(answer, "regrade", None)
    may_ask = result.mark is not None and not regrade and takes_regrades(assignment)
    return replace(shown, points=result.points, mark=result.mark, regrade=regrade, may_ask=may_ask)
