"""How near two markers are to one another, and the scorer to each, on the same answers."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from django.db.models import FloatField
from django.db.models.functions import Cast

from courses.models import User
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.reports.compared import compared_answers
from grading.scoring.stopping import is_off

Credits = tuple[float, float, float]  # the first mark, the second, and the suggestion


class Closeness(NamedTuple):
    percent_close: int  # within a fifth of the points
    gap: float  # the mean, in per cent of the points

    @classmethod
    def of(cls, pairs: list[tuple[float, float]]) -> "Closeness":
        close = sum(not is_off(one, other) for one, other in pairs)
        return cls(100 * close // len(pairs), 100 * fmean(abs(one - other) for one, other in pairs))


class MarkerPair(NamedTuple):
    first: User | None
    second: User | None
    answers: int
    markers: Closeness
    scorer_and_first: Closeness
    scorer_and_second: Closeness


def marker_pairs(scope: Scope, visible: VisibleSuggestions) -> list[MarkerPair]:
    """The suggestion is the one that markers see, made without the answer's mark."""
    points = {pk: float(most) for pk, most in scope.questions.values_list("pk", "points")}
    answers = compared_answers(points, visible).filter(
        second_mark__points__isnull=False, visible__unaided_mark__isnull=False
    )
    numbers = [
        Cast(f"second_mark__{name}", FloatField())
        for name in ("first__points", "first__out_of", "points", "out_of")
    ]
    rows = answers.values_list(
        "second_mark__first__marker", "second_mark__marker", "visible__unaided_mark", *numbers
    )
    found: dict[tuple[int, int], list[Credits]] = defaultdict(list)
    for first_id, second_id, suggested, first, first_most, second, second_most in rows:
        found[first_id, second_id].append((first / first_most, second / second_most, suggested))
    users = User.objects.in_bulk({pk for pair in found for pk in pair if pk})
    pairs = [
        MarkerPair(
            users.get(first_id),
            users.get(second_id),
            len(credits),
            Closeness.of([(first, second) for first, second, _ in credits]),
            Closeness.of([(first, suggested) for first, _, suggested in credits]),
            Closeness.of([(second, suggested) for _, second, suggested in credits]),
        )
        for (first_id, second_id), credits in found.items()
    ]
    return sorted(pairs, key=lambda pair: -pair.answers)
