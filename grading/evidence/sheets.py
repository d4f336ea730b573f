"""The rows of each sheet, in the order of `columns.COLUMNS`. Those about answers are read in batches."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.formats.key_cells import cells_of
from courses.formats.table import Cell
from courses.keys import shown_text
from courses.models import Answer, Assignment, Question, Reference, User
from grading.evidence.columns import REGRADE
from grading.evidence.item_analysis import analyse
from grading.keys.files import key_for_file
from grading.keys.stored import key_of
from grading.marks.blindness import VisibleSuggestions
from grading.models import (
    FrozenSuggestion,
    MarkChange,
    MarkKind,
    QuestionRubric,
    Regrade,
    RubricChange,
    SecondMark,
    Tick,
)
from grading.results.answer_result import RESULT_COLUMNS, result_of_row
from grading.results.totals import totals
from grading.rubrics.changes import lines_of_change

BATCH = 500  # rows
MARK = ("points", "out_of", "comment", "tick_set", "marker", "made_at")
HOW = ("kind", "is_blind", "is_copy")

Rows = Iterator[Sequence[Cell]]


class EvidenceSheets:
    """Each public method gives the sheet of its name."""

    def __init__(self, assignment: Assignment, visible: VisibleSuggestions) -> None:
        self._assignment, self._visible, self._zone = assignment, visible, assignment.course.zone
        self._questions = {question.pk: question for question in assignment.questions.all()}
        self._rubrics = QuestionRubric.of_each(self._questions.values())
        self._item_numbers = {
            pk: number for rubric in self._rubrics.values() for number, pk in enumerate(rubric.items, 1)
        }
        self._ticked: dict[int, list[int]] = {}
        ticks = Tick.objects.filter(item__question__in=self._questions, is_ticked=True)
        for tick_set, item in ticks.values_list("tick_set", "item"):
            self._ticked.setdefault(tick_set, []).append(self._item_numbers[item])
        self._people = {person.pk: person for person in assignment.course.enrolments.all()}
        self._students = [one for one in self._people.values() if one.is_student and not one.dropped_at]
        self._totals = totals([assignment], self._students)
        self._yes_no = {True: _("Yes"), False: _("No"), None: None}
        self._kinds = {kind.value: str(kind.label) for kind in MarkKind}
        self._name = cache(_name_of)

    def questions(self) -> Rows:
        for question in self._questions.values():
            key: Sequence[Cell] = [None] * 4
            if question.has_key:
                cells = cells_of(key_for_file(key_of(question)), [], question.is_code)
                key = [cells.reference, cells.options, cells.unit, cells.settings]
            yield [
                *(question.position, question.text, question.points, str(question.get_outcome_display())),
                *(str(question.get_kind_display()), *key, self._rubrics[question.pk].notes),
                *analyse(question, list(self._totals.values())),
            ]

    def references(self) -> Rows:
        found = Reference.objects.filter(question__in=self._questions).order_by("question__position", "pk")
        yield from found.values_list("question__position", "text", "percent", "source")

    def rubrics(self) -> Rows:
        for question in self._questions.values():
            for pk, item in self._rubrics[question.pk].items.items():
                group = (item.group.name, item.group.cap) if item.group else (None, None)
                number, retired = self._item_numbers[pk], self._yes_no[item.is_retired]
                yield [question.position, number, item.text, item.points, *group, retired]

    def rubric_history(self) -> Rows:
        for change in RubricChange.objects.filter(question__in=self._questions).iterator(BATCH):
            yield [
                self._questions[change.question_id].position,
                *(self._time(change.changed_at), self._name(change.changed_by_id)),
                "\n".join(lines_of_change(change)),
            ]

    def students(self) -> Rows:
        for student in self._students:
            total = self._totals[student.pk, self._assignment.pk]
            earned = None if total.points is None else total.earned
            yield [
                *(student.label, student.student_number, student.section, str(total.state.label)),
                *(earned, total.penalty_percent, total.points, total.out_of),
            ]

    def marks(self) -> Rows:
        marked = [f"mark__{name}" for name in (*MARK, *HOW)]
        columns = ("version", "is_current", "submission__enrolment__dropped_at", *RESULT_COLUMNS, *marked)
        for question, about, row in self._about_answers(Answer.objects.all(), "", columns):
            version, is_current, dropped_at, *rest = row
            result, mark = rest[: len(RESULT_COLUMNS)], rest[len(RESULT_COLUMNS) :]
            counts = is_current and not dropped_at
            earned = result_of_row(question, result).points if counts else None
            text = shown_text(question, result[0])
            yield [*about, version, self._yes_no[counts], text, earned, *self._mark(mark), *self._how(mark)]

    def history(self) -> Rows:
        causes = {cause.value: str(cause.label) for cause in MarkChange.Cause}
        columns = ("changed_at", "changed_by", "cause", *MARK, *HOW)
        for _question, about, row in self._about_answers(MarkChange.objects.all(), "answer__", columns):
            changed_at, changed_by, cause, *mark = row
            change = [self._time(changed_at), self._name(changed_by), causes[cause]]
            if mark[0] is None:  # the mark was removed
                mark = [None] * len(mark)
            yield [*about, *change, *self._mark(mark), *self._how(mark)]

    def second_marks(self) -> Rows:
        rows = SecondMark.objects.filter(answer__question__in=self._questions)
        waiting = set(rows.waiting().values_list("pk", flat=True))
        undecided = set(rows.undecided().values_list("pk", flat=True))
        decided, over, within = _("Decided"), _("Over the tolerance"), _("Within the tolerance")
        awaited, lapsed = _("Waiting"), _("Not given")
        columns = (
            *("pk", "differs", "tolerance", "final__points", "final__out_of", "decided_by", "decided_at"),
            *(*(f"first__{name}" for name in MARK), *MARK),
        )
        for _question, about, row in self._about_answers(rows, "answer__", columns):
            pk, differs, tolerance, final, final_out_of, decided_by, decided_at, *marks = row
            first, second = marks[: len(MARK)], marks[len(MARK) :]
            if second[0] is None:
                status = awaited if pk in waiting else lapsed
            elif pk in undecided:
                status = over
            else:
                status = decided if decided_at else over if differs else within
            yield [
                *(*about, status, tolerance, *self._mark(first), *self._mark(second)),
                *(final, final_out_of, self._name(decided_by), self._time(decided_at)),
            ]

    def spot_checks(self) -> Rows:
        for check in self._assignment.spot_checks.order_by("pk"):
            sizes = (check.pool_size, check.sample_size)
            yield [check.number, self._time(check.started_at), *sizes, check.tolerance, check.errors]

    def spot_check_answers(self) -> Rows:
        results = FrozenSuggestion.SampleResult
        statuses: dict[str, str] = {
            "": _("Waiting"),
            results.AGREED: _("Within the tolerance"),
            results.OFF: _("Over the tolerance"),
            results.SKIPPED: _("Skipped"),
        }
        drawn = FrozenSuggestion.objects.filter(place__isnull=False)
        columns = ("pk", "spot_check__number", "points", "given", "out_of", "marker", "verdict")
        for _question, about, row in self._about_answers(drawn, "answer__", columns):
            pk, number, accepted, given, out_of, marker, verdict = row
            accepted = None if self._visible.hides(pk) else accepted
            yield [number, *about, accepted, given, out_of, self._name(marker), statuses[verdict]]

    def regrades(self) -> Rows:
        for _question, about, row in self._about_answers(Regrade.objects.all(), "answer__", REGRADE):
            asked_at, item, reason, before, status, reply, decided_by, decided_at = row
            yield [
                *(*about, self._time(asked_at), self._item_numbers.get(item), reason, before),
                *(str(Regrade.Status(status).label), reply, self._name(decided_by), self._time(decided_at)),
            ]

    def _about_answers(
        self, rows: QuerySet[Any], path: str, columns: Sequence[str]
    ) -> Iterator[tuple[Question, list[Cell], list[Any]]]:
        """Each row's question, the cells that name its answer, and its `columns`."""
        student, answer = f"{path}submission__enrolment", f"{path}id"
        for question in self._questions.values():
            own = rows.filter(**{f"{path}question": question})
            own = own.order_by(f"{student}__sort_name", f"{student}_id", answer, "pk")
            for student_id, answer_id, *values in own.values_list(student, answer, *columns).iterator(BATCH):
                if person := self._people.get(student_id):  # or they joined while this was being written
                    yield (
                        question,
                        [question.position, person.label, person.student_number, answer_id],
                        values,
                    )

    def _mark(self, values: Sequence[Any]) -> list[Cell]:
        points, out_of, comment, tick_set, marker, made_at = values[: len(MARK)]
        ticks = "; ".join(map(str, sorted(self._ticked.get(tick_set, []))))
        return [points, out_of, comment, ticks, self._name(marker), self._time(made_at)]

    def _how(self, values: Sequence[Any]) -> list[Cell]:
        kind, is_blind, is_copy = values[len(MARK) :]
        return [self._kinds.get(kind), self._yes_no[is_blind], self._yes_no[is_copy]]

    def _time(self, moment: datetime | None) -> str | None:
        return moment.astimezone(self._zone).isoformat(" ", "seconds") if moment else None


def _name_of(user_id: int | None) -> str | None:
    user = User.objects.filter(pk=user_id).first() if user_id else None
    return user.label if user else None
