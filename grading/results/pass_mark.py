"""The students whose unread marks could take them across the pass mark."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import cache
from math import ceil
from typing import NamedTuple

from django.db.models import FloatField
from django.db.models.functions import Cast

from courses.models import Assignment
from courses.points import round_points
from grading.marks.unread import unread_answers
from grading.results.totals import Total
from grading.scoring.stopping import MOST_RISK


class NearPassMark(NamedTuple):
    total: Total
    passes: bool
    distance: Decimal  # from the pass mark, in points
    answer_ids: list[int]  # the unread ones that could move towards it, first the one that could move most


def pass_points(percent: Decimal, out_of: Decimal) -> Decimal:
    """The lowest total that passes."""
    return round_points(out_of * percent / 100)


def near_pass_mark(assignment: Assignment, totals: Iterable[Total]) -> list[NearPassMark]:
    """Those of the assignment's totals that are near, the nearest first. Unmarked work has no total yet."""
    if assignment.pass_percent is None:
        return []
    unread = _room_to_move(assignment)
    near = []
    for total in totals:
        marks = unread.get(total.submission_id)
        if not marks or (points := total.points) is None:
            continue
        needed = pass_points(assignment.pass_percent, total.out_of)
        passes = points >= needed
        moves = sorted(((down if passes else up, pk) for pk, down, up in marks), reverse=True)
        # No mark is accepted with more than this chance of being off, so this share of them may well be.
        change = sum(move for move, _pk in moves[: ceil(MOST_RISK * len(moves))])
        changed = replace(total, earned=total.earned + (-change if passes else change)).points
        if changed is not None and (changed >= needed) != passes:
            near.append(NearPassMark(total, passes, abs(points - needed), [pk for move, pk in moves if move]))
    return sorted(near, key=lambda one: (one.distance, one.total.submission_id))


def _room_to_move(assignment: Assignment) -> dict[int | None, list[tuple[int, Decimal, Decimal]]]:
    """By submission: each unread answer's id, and how far its mark could fall and rise."""
    most = dict(assignment.questions.values_list("pk", "points"))

    @cache  # few marks differ, and plain numbers are far quicker to read than decimals
    def down_and_up(question_id: int, points: float) -> tuple[Decimal, Decimal]:
        exact = Decimal(f"{points:.2f}")
        return exact, most[question_id] - exact

    columns = ("submission", "pk", "question", Cast("mark__points", FloatField()))
    answers = unread_answers(assignment).filter(question__in=most)
    found: dict[int | None, list[tuple[int, Decimal, Decimal]]] = defaultdict(list)
    for submission_id, pk, question_id, points in answers.values_list(*columns):
        found[submission_id].append((pk, *down_and_up(question_id, points)))
    return found
