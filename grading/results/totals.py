"""What each student has for each assignment. Derived on every read, in five queries whatever the class."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import product

from django.db.models import F, FloatField, QuerySet, TextChoices
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.assignments.deadlines import deadline_of, has_passed
from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from courses.models.assignments import maximum_of
from courses.models.submissions import CLOCK_START
from courses.points import round_points
from grading.results.answer_result import AnswerResult, GivenMark, answer_result

ZERO = Decimal(0)

# For each (submission id, question id): the points of its mark, and whether it is blank.
Answers = dict[tuple[int, int], tuple[float | None, bool]]
NO_ANSWER = (None, True)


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

    questions: dict[int, list[Question]] = {pk: [] for pk in by_id}
    for question in Question.objects.filter(assignment__in=by_id):
        questions[question.assignment_id].append(question)
    out_of = {pk: maximum_of(its_questions) for pk, its_questions in questions.items()}

    submissions = Submission.objects.filter(**theirs)
    answers = _answers(submissions)
    extensions = {(e.enrolment_id, e.assignment_id): e for e in Extension.objects.filter(**theirs)}
    unset = Assignment.objects.filter(pk__in=by_id, opens_at=None, released_at=None, submissions=None)
    drafts, now = set(unset.values_list("pk", flat=True)), timezone.now()

    @cache
    def nothing_in(pk: int, extension: Extension | None, clock_start: datetime | None) -> Total:
        cut_off = deadline_of(by_id[pk], extension, clock_start).cut_off
        has_time = pk in drafts or (by_id[pk].opens_at and not has_passed(cut_off, now))
        return Total(TotalState.AWAITED if has_time else TotalState.MISSING, out_of[pk])

    @cache
    def result(question: Question, points: float | None, is_blank: bool) -> AnswerResult:
        mark = None if points is None else GivenMark(Decimal(f"{points:.2f}"))
        return answer_result(question, mark, is_blank=is_blank, is_excused=False)

    found = {cell: nothing_in(cell[1], extensions.get(cell), None) for cell in product(students, by_id)}
    fields = ("pk", "enrolment_id", "assignment_id", "excused", "clock", "handed_in_at")
    for row in submissions.annotate(clock=CLOCK_START).values_list(*fields, named=True):
        pk, cell = row.assignment_id, (row.enrolment_id, row.assignment_id)
        if row.excused:
            found[cell] = Total(TotalState.EXCUSED, out_of[pk], row.pk)
        elif row.handed_in_at:
            results = [result(each, *answers.get((row.pk, each.pk), NO_ANSWER)) for each in questions[pk]]
            earned = sum((each.points for each in results if each.points), ZERO)
            is_unmarked = any(each.awaits_mark for each in results)
            penalty = deadline_of(by_id[pk], extensions.get(cell)).penalty(row.handed_in_at)
            state = TotalState.UNMARKED if is_unmarked else TotalState.MARKED
            found[cell] = Total(state, out_of[pk], row.pk, earned, penalty)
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


def _answers(submissions: QuerySet[Submission]) -> Answers:
    # Reading floats is several times quicker than reading decimals, and two places survive the trip.
    rows = Answer.objects.filter(submission__in=submissions, is_current=True).values_list(
        "submission", "question", Cast("mark__points", FloatField()), Exact(F("text"), "")
    )
    return {(submission, question): (points, is_blank) for submission, question, points, is_blank in rows}
