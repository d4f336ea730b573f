"""What each student has for each assignment. Derived on every read, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import chain, product
from typing import Any, NamedTuple

from django.db.models import Exists, F, FloatField, OuterRef, Q, QuerySet, TextChoices
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.assignments.deadlines import Deadline, deadline_of, has_passed
from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from courses.models.assignments import maximum_of
from courses.models.submissions import CLOCK_START
from courses.points import round_points
from grading.marks.content import ZERO
from grading.results.answer_result import AnswerResult, GivenMark, answer_result
from grading.results.maximum import commonest_maxima
from grading.results.sums import NO_ANSWERS, Sums, sums_of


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
        """The result on another scale. Work that is out of nothing has none."""
        points = self.points
        return None if points is None or not self.out_of else round_points(points * maximum / self.out_of)

    @property
    def percent(self) -> Decimal | None:
        return self.scaled_to(Decimal(100))

    @property
    def penalty_percent(self) -> int:
        return int(100 * self.penalty)


class ClassColumn(NamedTuple):
    """One assignment's totals."""

    out_of: Decimal  # for most students
    totals: dict[int, Total]  # by enrolment id


def totals(
    assignments: Iterable[Assignment], enrolments: Iterable[Enrolment]
) -> dict[tuple[int, int], Total]:
    """A total for every (enrolment id, assignment id). The assignments come with their course loaded."""
    assignments, students = list(assignments), [enrolment.pk for enrolment in enrolments]
    rules = _Rules(assignments, Extension.objects.filter(enrolment__in=students))
    theirs = Submission.objects.filter(assignment__in=rules.assignments, enrolment__in=students)
    rows, answers = _rows(theirs), Answer.objects.filter(submission__in=theirs)
    answered = _results_of_answers(answers, chain(*rules.questions.values()))
    unanswered = {
        pk: {each.pk: answer_result(each, None, is_blank=True, is_excused=False) for each in own}
        for pk, own in rules.questions.items()
    }

    def handed_in(row: Any) -> Total:
        pk = row.assignment_id
        if row.served_subset:
            results = answered[row.pk]
            out_of = maximum_of(each for each in rules.questions[pk] if each.pk in results)
        else:
            results, out_of = unanswered[pk] | answered[row.pk], rules.in_full[pk]
        earned = sum((each.points for each in results.values() if each.points), ZERO)
        state = _state(any(each.awaits_mark for each in results.values()))
        return Total(state, out_of, row.pk, earned, rules.penalty(row), results)

    cells = product(students, rules.assignments)
    found = {cell: rules.nothing_in(cell[1], rules.extensions.get(cell)) for cell in cells}
    for row in rows:
        found[row.enrolment_id, row.assignment_id] = rules.without_marks(row, row.pk) or handed_in(row)
    return found


def total_of(assignment: Assignment, enrolment: Enrolment) -> Total:
    return totals([assignment], [enrolment])[enrolment.pk, assignment.pk]


def class_totals(assignment: Assignment) -> dict[int, Total]:
    """The `brief_totals` of all its students, by enrolment id."""
    students = assignment.course.enrolments.students().order_by().values_list("pk", flat=True)
    return brief_totals([assignment], list(students))[0].totals


def brief_totals(assignments: Sequence[Assignment], students: Sequence[int]) -> list[ClassColumn]:
    """`totals` for a whole class, many times as fast. They have no `submission_id` and no `results`."""
    rules = _Rules(assignments, Extension.objects.all())
    submissions = Submission.objects.filter(assignment__in=rules.assignments)
    # Most hand-ins are on time, and only their ids are read. The others are read in full.
    ids = _by_assignment(submissions.values_list("assignment", "enrolment", "pk"))
    subsets = submissions.filter(assignment__in=rules.with_subsets, served_subset=True)
    subset_ids = set(subsets.values_list("pk", flat=True))
    may_lose_points = Q(assignment__late_penalty__gt=0, handed_in_at__gt=F("assignment__due_at"))
    others = _by_assignment(
        _rows(submissions.filter(Q(excused=True) | Q(handed_in_at=None) | may_lose_points))
    )
    sums = sums_of(rules.questions, rules.with_subsets)

    def column(pk: int) -> ClassColumn:
        free, sums_by_id = maximum_of(each for each in rules.questions[pk] if not each.needs_marks), sums[pk]

        @cache
        def handed_in(own: Sums, served_subset: bool, penalty: Decimal = ZERO) -> Total:
            out_of, given = (own.served, own.served_free) if served_subset else (rules.in_full[pk], free)
            return Total(_state(own.awaits_mark), out_of, None, own.marked + given, penalty)

        found = {
            student: handed_in(sums_by_id.get(submission, NO_ANSWERS), submission in subset_ids)
            for _, student, submission in ids[pk]
        }
        for row in others[pk]:
            own = sums_by_id.get(row.pk, NO_ANSWERS)
            total = rules.without_marks(row, None) or handed_in(own, row.served_subset, rules.penalty(row))
            found[row.enrolment_id] = total
        ordered = {
            student: found.get(student) or rules.nothing_in(pk, rules.extensions.get((student, pk)))
            for student in students
        }
        return ClassColumn(rules.out_of[pk], ordered)

    return [column(each.pk) for each in assignments]


def _by_assignment(rows: Iterable[Any]) -> dict[int, list[Any]]:
    """Each row begins with its assignment's id."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row)
    return groups


def _rows(submissions: QuerySet[Submission]) -> list[Any]:
    """Read them before their answers, or a hand-in that arrives between the two would count as blank."""
    fields = ("assignment_id", "enrolment_id", "pk", "excused", "served_subset", "clock", "handed_in_at")
    return list(submissions.annotate(clock=CLOCK_START).values_list(*fields, named=True))


def _state(awaits_mark: bool) -> TotalState:
    return TotalState.UNMARKED if awaits_mark else TotalState.MARKED


class _Rules:
    """All that makes a total, apart from the marks."""

    def __init__(self, assignments: Iterable[Assignment], extensions: QuerySet[Extension]) -> None:
        self.assignments = {assignment.pk: assignment for assignment in assignments}
        self.questions: dict[int, list[Question]] = {pk: [] for pk in self.assignments}
        for question in Question.objects.filter(assignment__in=self.assignments).only(
            "assignment", "points", "outcome"
        ):
            self.questions[question.assignment_id].append(question)
        work = Submission.objects.filter(assignment=OuterRef("pk"))
        facts = Assignment.objects.filter(pk__in=self.assignments).values_list(
            "pk", "opens_at", "released_at", Exists(work), Exists(work.filter(served_subset=True))
        )
        self._drafts = {
            pk for pk, opens, released, has_work, _ in facts if not (opens or released or has_work)
        }
        self.with_subsets = [pk for pk, *_, has_subsets in facts if has_subsets]
        self.in_full = {pk: maximum_of(own) for pk, own in self.questions.items()}
        self.out_of = self.in_full | commonest_maxima({pk: self.questions[pk] for pk in self.with_subsets})
        extensions = extensions.filter(assignment__in=self.assignments)
        self.extensions = {(each.enrolment_id, each.assignment_id): each for each in extensions}
        self._now = timezone.now()
        self._deadline, self.nothing_in = cache(self._find_deadline), cache(self._nothing_in)

    def _find_deadline(self, pk: int, extension: Extension | None, clock: datetime | None) -> Deadline:
        return deadline_of(self.assignments[pk], extension, clock)

    def _nothing_in(
        self, pk: int, extension: Extension | None = None, clock: datetime | None = None
    ) -> Total:
        is_over = has_passed(self._deadline(pk, extension, clock).cut_off, self._now)
        has_time = pk in self._drafts or (self.assignments[pk].opens_at and not is_over)
        return Total(TotalState.AWAITED if has_time else TotalState.MISSING, self.out_of[pk])

    def without_marks(self, row: Any, submission_id: int | None) -> Total | None:
        """The total of a submission that is excused or not handed in."""
        pk = row.assignment_id
        if row.excused:
            return Total(TotalState.EXCUSED, self.out_of[pk], submission_id)
        if not row.handed_in_at:
            return self.nothing_in(pk, self.extensions.get((row.enrolment_id, pk)), row.clock)
        return None

    def penalty(self, row: Any) -> Decimal:
        extension = self.extensions.get((row.enrolment_id, row.assignment_id))
        return self._deadline(row.assignment_id, extension, None).penalty(row.handed_in_at)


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
