"""The students whose unread marks could take them across the pass mark."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cache, partial
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from django.db.models import FloatField
from django.db.models.functions import Cast

from courses.models import Answer, Assignment
from courses.points import round_points
from grading.models import MarkKind
from grading.results.totals import Total
from grading.scoring.stopping import MOST_RISK


class NearPassMark(NamedTuple):
    submission_id: int
    total: Total
    passes: bool
    distance: Decimal  # from the pass mark, in points
    question_ids: list[int]  # where an unread mark could move towards it, the largest move first


def pass_points(assignment: Assignment, out_of: Decimal) -> Decimal:
    """The lowest total that passes."""
    return round_points(out_of * (assignment.pass_percent or 0) / 100)


def near_pass_mark(assignment: Assignment, totals: Mapping[int, Total]) -> list[NearPassMark]:
    """Those of the `class_totals` that are near, the nearest first. Unmarked work has no total yet."""
    if assignment.pass_percent is None:
        return []
    most = dict(assignment.questions.needing_marks().values_list("pk", "points"))
    needed_of = cache(partial(pass_points, assignment))
    near = []
    for (enrolment_id, submission_id), marks in _unread_marks(most).items():
        total = totals.get(enrolment_id)
        if total is None or (points := total.points) is None:
            continue
        needed = needed_of(total.out_of)
        passes = points >= needed
        moves = [(given if passes else most[pk] - given, pk) for pk, given in marks]
        moves.sort(key=itemgetter(0), reverse=True)
        # No mark is accepted with more than this chance of being off, so this share of them may well be.
        change = sum(move for move, _ in moves[: ceil(MOST_RISK * len(moves))])
        changed = total.after_penalty(total.earned - change if passes else total.earned + change)
        if (changed >= needed) != passes:
            movable = [pk for move, pk in moves if move]
            near.append(NearPassMark(submission_id, total, passes, abs(points - needed), movable))
    return sorted(near, key=lambda one: (one.distance, one.submission_id))


def _unread_marks(question_ids: Collection[int]) -> dict[tuple[int, int], list[tuple[int, Decimal]]]:
    """By enrolment and submission, the question and the points of each, in the order of the questions."""
    places = {pk: place for place, pk in enumerate(question_ids)}
    answers = Answer.objects.filter(question__in=question_ids, is_current=True, mark__kind=MarkKind.BULK)
    # Few points differ, and reading each as a decimal would take longer than the query.
    as_decimal = cache(lambda points: Decimal(f"{points:.2f}"))
    columns = ("question", "submission__enrolment", "submission", Cast("mark__points", FloatField()))
    rows = sorted(answers.values_list(*columns), key=lambda row: places[row[0]])
    marks = defaultdict(list)
    for pk, enrolment_id, submission_id, points in rows:
        marks[enrolment_id, submission_id].append((pk, as_decimal(points)))
    return marks
