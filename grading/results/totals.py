"""What each student has for each assignment. Derived on every read, in five queries whatever the class."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import chain, product

from django.db.models import Exists, F, FloatField, OuterRef, QuerySet, TextChoices
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.assignments.deadlines import Deadline, deadline_of, has_passed
from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from courses.models.assignments import maximum_of
from courses.models.submissions import CLOCK_START
from courses.points import round_points
from grading.results.answer_result import AnswerResult, GivenMark, answer_result
from grading.results.maximum import commonest_maxima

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
    out_of: Decimal  # the questions that the student was served, without the void ones
    submission_id: int | None = None
    earned: Decimal = ZERO  # so far, before any penalty
    penalty: Decimal = ZERO  # a share of what was earned
    results: Mapping[int, AnswerResult] = field(default_factory=dict, compare=False)  # by question id

    @property
    def points(self) -> Decimal | None:
        """The result. Only work that is wholly marked has one: nothing else reads as zero."""
        return self.after_penalty(self.earned) if self.state == TotalState.MARKED else None

    def after_penalty(self, earned: Decimal) -> Decimal:
        return round_points(earned * (1 - self.penalty))

    def scaled_to(self, maximum: Decimal) -> Decimal | None:
        """The result on another scale, rounded once. Work that is out of nothing has none."""
        points = self.points
        return None if points is None or not self.out_of else round_points(points * maximum / self.out_of)

    @property
    def penalty_percent(self) -> int:
        return int(100 * self.penalty)


def totals(
    assignments: Iterable[Assignment], enrolments: Iterable[Enrolment]
) -> dict[tuple[int, int], Total]:
    """A total for every (enrolment id, assignment id). The assignments come with their course loaded."""
    assignments, students = list(assignments), [enrolment.pk for enrolment in enrolments]
    theirs = Submission.objects.filter(assignment__in=assignments, enrolment__in=students)
    return _totals(assignments, students, Answer.objects.filter(submission__in=theirs))


def class_totals(assignment: Assignment) -> list[Total]:
    return list(_totals([assignment], _class_of(assignment), Answer.objects.all()).values())


def class_states(assignment: Assignment) -> list[TotalState]:
    """The states of `class_totals`. Only unmarked answers bear on them, so the rest are not read."""
    found = _totals([assignment], _class_of(assignment), Answer.objects.filter(mark=None))
    return [total.state for total in found.values()]


def _class_of(assignment: Assignment) -> QuerySet[Enrolment, int]:
    return assignment.course.enrolments.students().order_by().values_list("pk", flat=True)


def _totals(
    assignments: Iterable[Assignment], students: Iterable[int], answers: QuerySet[Answer]
) -> dict[tuple[int, int], Total]:
    by_id = {assignment.pk: assignment for assignment in assignments}
    theirs = {"assignment__in": by_id, "enrolment__in": students}

    questions: dict[int, list[Question]] = {pk: [] for pk in by_id}
    for question in Question.objects.filter(assignment__in=by_id):
        questions[question.assignment_id].append(question)
    in_full = {pk: maximum_of(its_questions) for pk, its_questions in questions.items()}
    work = Submission.objects.filter(assignment=OuterRef("pk"))
    facts = Assignment.objects.filter(pk__in=by_id).values_list(
        "pk", "opens_at", "released_at", Exists(work), Exists(work.filter(served_subset=True))
    )
    drafts = {pk for pk, opens, released, has_work, _ in facts if not (opens or released or has_work)}
    out_of = in_full | commonest_maxima(in_full, [pk for pk, *_, has_subsets in facts if has_subsets])

    submissions = Submission.objects.filter(**theirs)
    answered = _results_of_answers(answers, chain(*questions.values()))
    unanswered = {
        pk: {each.pk: answer_result(each, None, is_blank=True, is_excused=False) for each in questions[pk]}
        for pk in by_id
    }
    extensions = {(e.enrolment_id, e.assignment_id): e for e in Extension.objects.filter(**theirs)}
    now = timezone.now()

    @cache
    def nothing_in(pk: int, extension: Extension | None, clock_start: datetime | None) -> Total:
        cut_off = deadline_of(by_id[pk], extension, clock_start).cut_off
        has_time = pk in drafts or (by_id[pk].opens_at and not has_passed(cut_off, now))
        return Total(TotalState.AWAITED if has_time else TotalState.MISSING, out_of[pk])

    @cache
    def deadline(pk: int, extension: Extension | None) -> Deadline:
        return deadline_of(by_id[pk], extension)

    found = {cell: nothing_in(cell[1], extensions.get(cell), None) for cell in product(students, by_id)}
    fields = ("pk", "enrolment_id", "assignment_id", "excused", "served_subset", "clock", "handed_in_at")
    for row in submissions.annotate(clock=CLOCK_START).values_list(*fields, named=True):
        pk, cell = row.assignment_id, (row.enrolment_id, row.assignment_id)
        if row.excused:
            found[cell] = Total(TotalState.EXCUSED, out_of[pk], row.pk)
        elif row.handed_in_at:
            if row.served_subset:
                results = answered[row.pk]
                maximum = maximum_of(each for each in questions[pk] if each.pk in results)
            else:
                results, maximum = unanswered[pk] | answered[row.pk], in_full[pk]
            earned = sum((each.points for each in results.values() if each.points), ZERO)
            is_unmarked = any(each.awaits_mark for each in results.values())
            penalty = deadline(pk, extensions.get(cell)).penalty(row.handed_in_at)
            state = TotalState.UNMARKED if is_unmarked else TotalState.MARKED
            found[cell] = Total(state, maximum, row.pk, earned, penalty, results)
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


def _results_of_answers(
    answers: QuerySet[Answer], questions: Iterable[Question]
) -> dict[int, dict[int, AnswerResult]]:
    """By submission and question. Only plain numbers are read, and few differ, which keeps this quick."""
    by_id = {question.pk: question for question in questions}

    @cache
    def result(question_id: int, points: float | None, kind: str, is_blank: bool) -> AnswerResult:
        mark = None if points is None else GivenMark(Decimal(f"{points:.2f}"), kind=kind)
        return answer_result(by_id[question_id], mark, is_blank=is_blank, is_excused=False)

    answers = answers.filter(question__in=by_id, is_current=True)
    columns = (
        "submission",
        "question",
        Cast("mark__points", FloatField()),
        "mark__kind",
        Exact(F("text"), ""),
    )
    results: dict[int, dict[int, AnswerResult]] = defaultdict(dict)
    for submission_id, question_id, points, kind, is_blank in answers.values_list(*columns):
        results[submission_id][question_id] = result(question_id, points, kind, is_blank)
    return results
