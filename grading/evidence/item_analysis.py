"""Each question's difficulty and discrimination, as classical test theory defines them."""

from collections.abc import Sequence
from statistics import correlation, fmean
from typing import NamedTuple

from courses.models import Question
from grading.results.totals import Total, TotalState

FEWEST = 3  # students, since any two give a correlation of 1 or -1


class ItemAnalysis(NamedTuple):
    students: int
    difficulty: float | None
    discrimination: float | None


def analyse(question: Question, totals: Sequence[Total]) -> ItemAnalysis:
    """Among the wholly marked students who were served it, before any late penalty."""
    served = [one for one in totals if one.state == TotalState.MARKED and question.pk in one.results]
    if not (served and question.needs_marks):
        return ItemAnalysis(0, None, None)
    credits, pairs = [], []
    for total in served:
        points = total.results[question.pk].points or 0
        credits.append(float(points / question.points))
        # As a share, since students who were served other questions are out of other sums.
        if rest := total.out_of - question.points:
            pairs.append((credits[-1], float((total.earned - points) / rest)))
    return ItemAnalysis(len(served), round(fmean(credits), 4), _item_rest_correlation(pairs))


def _item_rest_correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    items, rests = [item for item, _ in pairs], [rest for _, rest in pairs]
    if len(pairs) < FEWEST or len(set(items)) == 1 or len(set(rests)) == 1:
        return None
    return round(correlation(items, rests), 4)
