"""Which answers an instructor is offered for the practice set."""

from collections import Counter
from decimal import Decimal

from django.db.models import Min, QuerySet

from courses.models import Answer, Assignment, Role
from grading.models import JUDGED_KINDS

SPREAD = 6  # answers ticked at first
HALF = Decimal("0.5")


def instructor_ids(assignment: Assignment) -> list[int | None]:
    instructors = assignment.course.enrolments.filter(role=Role.INSTRUCTOR, user__isnull=False)
    return list(instructors.values_list("user", flat=True))


def candidates(assignment: Assignment) -> QuerySet[Answer]:
    """Those that an instructor read and marked, and that are not in the set yet."""
    return Answer.objects.needing_marks().filter(
        question__in=assignment.questions.written(),
        mark__kind__in=JUDGED_KINDS,
        mark__marker__in=instructor_ids(assignment),
        calibration=None,
    )


def spread_of(answers: QuerySet[Answer]) -> list[int]:
    """Low, middling and high marks, from as many questions as can be. Partial credit comes first."""
    levels = answers.values_list("question", "mark__points", "mark__out_of").annotate(Min("pk"))
    left = [(question, points / most, pk) for question, points, most, pk in levels]
    left.sort(key=lambda row: (abs(row[1] - HALF), row[2]))
    uses: Counter[tuple[str, object]] = Counter()
    picked: list[int] = []
    while left and len(picked) < SPREAD:
        best = min(left, key=lambda row: (uses["band", _band(row[1])], uses["question", row[0]]))
        left.remove(best)
        uses.update([("question", best[0]), ("band", _band(best[1]))])
        picked.append(best[2])
    return picked


def _band(credit: Decimal) -> int:
    return min(int(3 * credit), 2)
