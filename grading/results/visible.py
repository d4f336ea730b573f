"""What a student may see of their own work. Pages for students take marks and references from here alone."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils import timezone

from courses.models import Answer, Assignment, Question, Reference, Submission
from courses.models.submissions import questions_served
from grading.marks.references import references_for_students
from grading.models import Regrade, RubricItem
from grading.results.answer_result import GivenMark, result_of
from grading.results.feedback import NO_FEEDBACK, Feedback, feedback_on


@dataclass(frozen=True)
class VisibleResult:
    """One question, with nothing in it that has not been released."""

    question: Question
    answer_id: int | None
    text: str
    references: list[Reference]
    points: Decimal | None = None
    mark: GivenMark | None = None  # if one stands behind the points
    feedback: Feedback = NO_FEEDBACK
    regrade: Regrade | None = None
    may_ask: bool = False
    shows_key: bool = False

    @property
    def appealed(self) -> RubricItem | None:
        """Taken from the lines, so that it goes when the rubric is hidden."""
        item_id = self.regrade.item_id if self.regrade else None
        return next(
            (line.item for line in self.feedback.lines if line.item and line.item.pk == item_id), None
        )

    @property
    def appealable(self) -> list[RubricItem]:
        return [line.item for line in self.feedback.lines if line.item and line.is_loss]


def visible(submission: Submission) -> list[VisibleResult]:
    """The submission may be an unsaved one, for a student who handed in nothing."""
    assignment = submission.assignment
    handed_in = Answer.objects.filter(submission=submission.pk, is_current=True)
    answers = {answer.question_id: answer for answer in handed_in.select_related("mark", "regrade")}
    questions = {question.pk: question for question in questions_served(assignment, submission)}
    references = references_for_students(questions if assignment.references_shown_at else [])
    is_released = assignment.released_at and submission.handed_in_at and not submission.excused
    feedback = feedback_on(handed_in, assignment) if is_released else {}
    results = []
    for question in questions.values():
        answer = answers.get(question.pk) or Answer()
        answer.question, answer.submission = question, submission
        shows_key = question.has_key and bool(assignment.references_shown_at)
        result = VisibleResult(question, answer.pk, answer.text, references[question.pk], shows_key=shows_key)
        if is_released:
            result = _released(result, answer, feedback.get(answer.pk, NO_FEEDBACK))
        results.append(result)
    return results


def takes_regrades(assignment: Assignment) -> bool:
    until = assignment.regrades_until
    return bool(
        assignment.released_at and until and timezone.now() <= until and not assignment.course.archived_at
    )


def _released(shown: VisibleResult, answer: Answer, feedback: Feedback) -> VisibleResult:
    result = result_of(answer)
    regrade: Regrade | None = getattr(answer, "regrade", None)
    may_ask = result.mark is not None and not regrade and takes_regrades(answer.submission.assignment)
    return replace(
        shown,
        references=shown.references or list(feedback.references),
        points=result.points,
        mark=result.mark and result.mark._replace(comment=feedback.text),
        feedback=feedback,
        regrade=regrade,
        may_ask=may_ask,
    )
