"""The students whose unread marks could take them across the pass mark."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, partial
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from courses.models import Assignment, Question
from courses.points import CENT, round_points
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


def count_unread_in(assignment: Assignment, totals: Iterable[Total]) -> dict[Question, int]:
    """As `count_unread`, from totals that are already loaded."""
    unread = MarkKind.BULK.value
    counts = Counter(
        pk for total in totals for pk, one in total.results.items() if one.mark and one.mark.kind == unread
    )
    return {question: counts[question.pk] for question in assignment.questions.all() if counts[question.pk]}


def near_pass_mark(assignment: Assignment, totals: Iterable[Total]) -> list[NearPassMark]:
    """Those of the assignment's totals that are near, the nearest first. Unmarked work has no total yet."""
    if assignment.pass_percent is None:
        return []
    most = dict(assignment.questions.values_list("pk", "points"))
    needed_of = cache(partial(pass_points, assignment))
    unread = MarkKind.BULK.value  # looked up once, since the loop meets every answer of the class
    reach = (
        sum(sorted(most.values(), reverse=True)[: ceil(MOST_RISK * len(most))]) + CENT
    )  # the largest change
    near = []
    for total in totals:
        if (points := total.points) is None or total.submission_id is None:
            continue
        needed = needed_of(total.out_of)
        if abs(points - needed) > reach:
            continue
        passes, moves = points >= needed, []
        for pk, (_, mark, _) in total.results.items():
            if mark and mark.kind == unread and pk in most:
                moves.append((mark.points if passes else most[pk] - mark.points, pk))
        moves.sort(key=itemgetter(0), reverse=True)
        # No mark is accepted with more than this chance of being off, so this share of them may well be.
        change = sum(move for move, _ in moves[: ceil(MOST_RISK * len(moves))])
        changed = total.after_penalty(total.earned - change if passes else total.earned + change)
        if (changed >= needed) != passes:
            movable = [pk for move, pk in moves if move]
            near.append(NearPassMark(total.submission_id, total, passes, abs(points - needed), movable))
    return sorted(near, key=lambda one: (one.distance, one.submission_id))
