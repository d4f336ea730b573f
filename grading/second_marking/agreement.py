"""How near two markers are to one another, and the scorer to each, on the same answers."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from django.db.models import FloatField
from django.db.models.functions import Cast

from courses.models import User
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.reports.compared import compared_answers
from grading.scoring.stopping import is_off


class Closeness(NamedTuple):
    percent_close: int  # within a fifth of the points
    gap: float  # the mean, in per cent of the points

    @classmethod
    def of(cls, one: np.ndarray, other: np.ndarray) -> "Closeness":
        close = int((~is_off(one, other)).sum())
        return cls(100 * close // len(one), 100 * float(abs(one - other).mean()))


class MarkerPair(NamedTuple):
    first: User | None
    second: User | None
    answers: int
    markers: Closeness
    scorer_and_first: Closeness
    scorer_and_second: Closeness


def marker_pairs(scope: Scope, visible: VisibleSuggestions) -> list[MarkerPair]:
    """The suggestion is the one that markers see, made without the answer's mark."""
    question_ids = list(scope.questions.values_list("pk", flat=True))
    answers = compared_answers(question_ids, visible).filter(
        second_mark__points__isnull=False, visible__unaided_mark__isnull=False
    )
    numbers = [
        Cast(f"second_mark__{name}", FloatField())
        for name in ("first__points", "first__out_of", "points", "out_of")
    ]
    rows = answers.values_list(
        "second_mark__first__marker", "second_mark__marker", "visible__unaided_mark", *numbers
    )
    found = defaultdict(list)
    for row in rows:
        found[row[:2]].append(row[2:])
    users = User.objects.in_bulk({pk for pair in found for pk in pair if pk})
    pairs = []
    for (first_id, second_id), figures in found.items():
        suggested, first, first_most, second, second_most = np.array(figures).T
        first, second = first / first_most, second / second_most
        closeness = (
            Closeness.of(first, second),
            Closeness.of(first, suggested),
            Closeness.of(second, suggested),
        )
        pairs.append(MarkerPair(users.get(first_id), users.get(second_id), len(figures), *closeness))
    return sorted(pairs, key=lambda pair: -pair.answers)
