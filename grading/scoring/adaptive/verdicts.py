"""Where a rule for very short answers has spoken, it outranks the model, until a marker disagrees."""

from collections.abc import Sequence

from grading.scoring.short import ShortAnswerVerdict
from grading.scoring.stopping import DOUBTFUL, SURE, is_off
from grading.scoring.types import QuestionInput

Figures = tuple[float, float, float, float, float]  # the credit, its interval, the mark and its risk


def standing_verdicts(
    verdicts: Sequence[ShortAnswerVerdict], marks: Sequence[float | None]
) -> list[ShortAnswerVerdict]:
    """One mark against a sure verdict makes every verdict of that credit unsure."""
    disputed = set()
    for verdict, mark in zip(verdicts, marks, strict=True):
        is_tested = mark is not None and verdict.credit is not None and not verdict.is_unsure
        if is_tested and is_off(mark or 0, verdict.credit or 0):
            disputed.add(verdict.credit)
    return [each._replace(is_unsure=True) if each.credit in disputed else each for each in verdicts]


def ruled(figures: Figures, verdict: ShortAnswerVerdict, question: QuestionInput) -> Figures:
    if verdict.credit is None:
        return (*figures[:4], max(figures[4], DOUBTFUL * verdict.is_unsure))
    credit, mark = verdict.credit, question.nearest_mark(verdict.credit)
    is_contested = verdict.flag and figures[0] >= 0.5
    if verdict.is_unsure or is_contested or is_off(credit, mark):
        return credit, 0, 1, mark, DOUBTFUL
    return credit, credit, credit, mark, SURE


def split_groups(groups: Sequence[int], verdicts: Sequence[ShortAnswerVerdict]) -> list[int]:
    """Short texts look alike when they are not, so an unsure one stands alone."""
    numbers: dict[object, int] = {}
    return [
        numbers.setdefault(row if verdict.is_unsure else (group, verdict.credit), len(numbers) + 1)
        for row, (group, verdict) in enumerate(zip(groups, verdicts, strict=True))
    ]
