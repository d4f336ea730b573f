"""What one answer earns and shows. The student's page, totals, regrades and exports all ask here."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from courses.models import Answer, Question
from grading.marks.alike import mark_of


class GivenMark(NamedTuple):
    points: Decimal
    comment: str = ""
    kind: str = ""


class AnswerResult(NamedTuple):
    points: Decimal | None = None  # before any late penalty; none if it does not count, or awaits a mark
    mark: GivenMark | None = None  # only if the points come from it
    awaits_mark: bool = False


def answer_result(
    question: Question, mark: GivenMark | None, *, is_blank: bool, is_excused: bool
) -> AnswerResult:
    """For work that was handed in. A question with no answer stored is blank."""
    if is_excused or not question.counts:
        return AnswerResult()
    if not question.needs_marks:
        return AnswerResult(question.points)
    if mark:
        return AnswerResult(mark.points, mark)
    if is_blank:
        return AnswerResult(Decimal(0))
    return AnswerResult(awaits_mark=True)


def result_of(answer: Answer) -> AnswerResult:
    mark = mark_of(answer)
    given = GivenMark(mark.points, mark.comment, mark.kind) if mark else None
    return answer_result(
        answer.question, given, is_blank=not answer.text, is_excused=answer.submission.excused
    )


# What `result_of_row` reads, for callers with too many answers to load as objects.
RESULT_COLUMNS = ("text", "submission__excused", "mark__points", "mark__comment", "mark__kind")


def result_of_row(question: Question, row: Sequence[Any]) -> AnswerResult:
    text, is_excused, points, comment, kind = row
    given = None if points is None else GivenMark(points, comment, kind)
    return answer_result(question, given, is_blank=not text, is_excused=is_excused)
