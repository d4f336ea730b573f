"""What each student has for each assignment. Derived on every read, in five queries whatever the class."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import product

from django.db.models import Count, Q, QuerySet, Sum, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.assignments.deadlines import deadline_of, has_passed
from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from courses.models.submissions import CLOCK_START
from courses.points import round_points

ZERO = Decimal(0)


class TotalState(TextChoices):
    AWAITED = "awaited", _("Not in yet")  # the student has time left
    MISSING = "missing", _("Missing")
    EXCUSED = "excused", _("Excused")
    UNMARKED = "unmarked", _("Unmarked")  # at least one answer still needs a mark
    MARKED = "marked", _("Marked")


@dataclass(frozen=True, slots=True)
class Total:
    state: TotalState
    out_of: Decimal  # void questions left out
    submission_id: int | None = None
    earned: Decimal = ZERO  # so far, before any penalty
    penalty: Decimal = ZERO  # a share of what was earned
    unmarked: int = 0

    @property
    def points(self) -> Decimal | None:
        """The result. Only work that is wholly marked has one: nothing else reads as zero."""
        return round_points(self.earned * (1 - self.penalty)) if self.state == TotalState.MARKED else None

    @property
    def penalty_percent(self) -> int:
        return int(100 * self.penalty)


def totals(
    assignments: Iterable[Assignment], enrolments: Iterable[Enrolment]
) -> dict[tuple[int, int], Total]:
    """A total for every (enrolment id, assignment id). The assignments come with their course loaded."""
    by_id = {assignment.pk: assignment for assignment in assignments}
    students = [enrolment.pk for enrolment in enrolments]
    theirs = {"assignment__in": by_id, "enrolment__in": students}

    out_of: dict[int, Decimal] = defaultdict(Decimal)
    granted: dict[int, Decimal] = defaultdict(Decimal)
    to_mark = []
    for question in Question.objects.filter(assignment__in=by_id).exclude(outcome=Question.Outcome.VOID):
        out_of[question.assignment_id] += question.points
        if question.outcome == Question.Outcome.FULL_CREDIT:
            granted[question.assignment_id] += question.points
        else:
            to_mark.append(question.pk)

    submissions = Submission.objects.filter(**theirs)
    marks = _marks(Answer.objects.filter(submission__in=submissions, question__in=to_mark))
    extensions = {(e.enrolment_id, e.assignment_id): e for e in Extension.objects.filter(**theirs)}
    unset = Assignment.objects.filter(pk__in=by_id, opens_at=None, released_at=None, submissions=None)
    drafts, now = set(unset.values_list("pk", flat=True)), timezone.now()

    @cache
    def nothing_in(pk: int, extension: Extension | None, clock_start: datetime | None) -> Total:
        cut_off = deadline_of(by_id[pk], extension, clock_start).cut_off
        has_time = pk in drafts or (by_id[pk].opens_at and not has_passed(cut_off, now))
        return Total(TotalState.AWAITED if has_time else TotalState.MISSING, out_of[pk])

    found = {cell: nothing_in(cell[1], extensions.get(cell), None) for cell in product(students, by_id)}
    fields = ("pk", "enrolment_id", "assignment_id", "excused", "clock", "handed_in_at")
    for row in submissions.annotate(clock=CLOCK_START).values_list(*fields, named=True):
        pk, cell = row.assignment_id, (row.enrolment_id, row.assignment_id)
        if row.excused:
            found[cell] = Total(TotalState.EXCUSED, out_of[pk], row.pk)
        elif row.handed_in_at:
            earned, unmarked = marks.get(row.pk, (ZERO, 0))
            penalty = deadline_of(by_id[pk], extensions.get(cell)).penalty(row.handed_in_at)
            state = TotalState.UNMARKED if unmarked else TotalState.MARKED
            found[cell] = Total(state, out_of[pk], row.pk, earned + granted[pk], penalty, unmarked)
        else:
            found[cell] = nothing_in(pk, extensions.get(cell), row.clock)
    return found


def total_of(assignment: Assignment, enrolment: Enrolment) -> Total:
    return totals([assignment], [enrolment])[enrolment.pk, assignment.pk]


def course_total(results: Iterable[tuple[Assignment, Total]]) -> tuple[Decimal, Decimal]:
    """One student's points, and what they are out of.

    Only marked work counts, and missing work, as zero, once its assignment is released.
    """
    points = out_of = ZERO
    for assignment, total in results:
        if total.state == TotalState.MARKED or (total.state == TotalState.MISSING and assignment.released_at):
            points += total.points or ZERO
            out_of += total.out_of
    return points, out_of


def _marks(answers: QuerySet[Answer]) -> dict[int, tuple[Decimal, int]]:
    """Each submission's points so far, and how many of its answers still need a mark."""
    sums = (
        answers.filter(is_current=True)
        .values_list("submission")
        .annotate(Sum("mark__points"), unmarked=Count("pk", filter=Q(mark=None) & ~Q(text="")))
    )
    return {pk: (round_points(earned or ZERO), unmarked) for pk, earned, unmarked in sums}
