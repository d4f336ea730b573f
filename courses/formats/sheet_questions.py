"""Which question each row of a sheet with a row per answer belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from .cells import (
    FileReference,
    as_number,
    as_points,
    number_in,
    plain,
    split_mark,
    split_references,
    without_stop,
)
from .form_columns import mark_header
from .headers import ColumnRole, is_summary
from .key_cells import KEY_ROLES, FileKey, KeyCells, split_key
from .messages import FormatError, Message, gettext_noop, say
from .rubric_cells import FileRubric, split_rubric
from .table import Row, Table

DEFAULT_MAX_SCORE = Decimal(1)
_NAMING = (ColumnRole.ASSIGNMENT, ColumnRole.QUESTION_ID, ColumnRole.QUESTION)


@dataclass(frozen=True, slots=True)
class SheetAnswer:
    index: int  # into the table's rows
    row: int  # as a spreadsheet shows it
    text: str
    score: Decimal | None  # in points, as are the graders' marks
    student: str = ""
    grader1: Decimal | None = None
    grader2: Decimal | None = None
    split: str = ""
    ticks: frozenset[int] | None = None  # the items' numbers, from 1; None where the cell is empty
    opinion: Decimal | None = None  # a language model's, in points
    opinion_ticks: frozenset[int] | None = None


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    id: str
    assignment: str
    text: str
    references: tuple[FileReference, ...]
    max_score: Decimal
    answers: list[SheetAnswer]
    rubric: FileRubric | None = None
    key: FileKey | None = None


class Questions:
    """Tells which question a row answers. What a row leaves empty is as in the question's row before."""

    def __init__(
        self,
        table: Table,
        columns: Mapping[ColumnRole, int],
        default_max: Decimal = DEFAULT_MAX_SCORE,
        rubric_column: int | None = None,
    ) -> None:
        self.columns = columns
        self.default_max = default_max
        self.rubric_column = rubric_column
        self.found: dict[tuple[object, ...], SheetQuestion] = {}
        self._latest: dict[tuple[str, str], SheetQuestion] = {}
        self._references = lru_cache(maxsize=None)(split_references)
        self._keys = lru_cache(maxsize=None)(split_key)
        self._rubrics = lru_cache(maxsize=None)(split_rubric)
        self._above: SheetQuestion | None = None
        # As with merged cells. In any other sheet, a row with no question may have lost it.
        names = [name for row in table.rows if any((name := self._cells(row, *_NAMING))[1:])]
        self._is_named_once = len(names) == len(set(names))
        self.notes: dict[tuple[object, ...], Message] = {}  # each merge or split of questions, once
        score = columns.get(ColumnRole.SCORE)
        self._header_points = None if score is None else mark_header(table.header[score])[1]
        self._points_in_marks = self._read_points_in_marks(table)

    def _read_points_in_marks(self, table: Table) -> dict[tuple[str, str], Decimal]:
        """A mark of "10/15" in any of its rows says what a question is out of."""
        found: dict[tuple[str, str], Decimal] = {}
        cells: tuple[str, ...] = ("", "", "")
        for row in table.rows:
            cells = named if any((named := self._cells(row, *_NAMING))[1:]) else cells
            if points := as_points(split_mark(row.get(self.columns.get(ColumnRole.SCORE)))[1]):
                found.setdefault(_name(*cells), points)
        return found

    def mark_in(self, row: Row) -> str:
        """Under "Score (out of 15)", 10 is "10/15", whatever the question is worth."""
        cell = row.get(self.columns.get(ColumnRole.SCORE))
        is_bare = self._header_points and as_number(cell) is not None
        return f"{cell}/{self._header_points}" if is_bare else cell

    def _cells(self, row: Row, *roles: ColumnRole) -> tuple[str, ...]:
        return tuple(row.get(self.columns.get(role)).strip() for role in roles)

    def summary_in(self, row: Row) -> str:
        """The name of a row that sums up the others, such as "Total"."""
        if any(self._cells(row, ColumnRole.REFERENCE)):
            return ""
        words = [cell for cell in row.cells if cell.strip() and as_number(cell) is None]
        is_answer = words[:1] == [row.get(self.columns.get(ColumnRole.ANSWER))]
        return words[0] if len(words) == 1 and is_summary(words[0]) and not is_answer else ""

    def of(self, row: Row) -> SheetQuestion:
        above, self._above = self._above, None
        if any(self._cells(row, ColumnRole.QUESTION_ID, ColumnRole.QUESTION)):
            self._above = self._named_in(row)
        elif above and self._is_named_once and self._adds_nothing(row, above):
            self._above = above
        else:
            raise FormatError(gettext_noop("The question is empty."), row.number)
        return self._above

    def _adds_nothing(self, row: Row, above: SheetQuestion) -> bool:
        assignment, reference, max_text = self._cells(
            row, ColumnRole.ASSIGNMENT, ColumnRole.REFERENCE, ColumnRole.MAX_SCORE
        )
        same_points = not max_text or as_number(max_text) == above.max_score
        same_rubric = self._rubric_in(row) in (None, above.rubric)
        return same_points and same_rubric and not reference and assignment in ("", above.assignment)

    def _rubric_in(self, row: Row) -> FileRubric | None:
        try:
            return self._rubrics(row.get(self.rubric_column))
        except FormatError as error:
            raise FormatError(error.message.template, row.number, **error.message.params) from None

    def _named_in(self, row: Row) -> SheetQuestion:
        assignment, id_, text, reference, max_text = self._cells(
            row, *_NAMING, ColumnRole.REFERENCE, ColumnRole.MAX_SCORE
        )
        max_score = number_in(max_text, "max_score", row.number)
        if max_score is not None and max_score <= 0:
            raise FormatError(gettext_noop("max_score must be more than 0."), row.number)
        try:
            key = self._keys(KeyCells(*self._cells(row, *KEY_ROLES))) if reference else None
            references = () if key else self._references(reference)
        except FormatError as error:
            raise FormatError(error.message.template, row.number, **error.message.params) from None
        name = _name(assignment, id_, text)
        default_max = self._points_in_marks.get(name) or self._header_points or self.default_max
        before = self._latest.get(name) or SheetQuestion(id_, assignment, text, (), default_max, [])
        question = SheetQuestion(
            id_,
            assignment,
            text or before.text,
            references or before.references,
            max_score or before.max_score,
            [],
            self._rubric_in(row) or before.rubric,
            key or before.key,
        )
        _check_item_points(question, row)
        traits = _traits(question)
        if name in self._latest and (*name, *traits) not in self.found:
            differs = [a != b for a, b in zip(traits, _traits(before), strict=True)].index(True)
            column = ("question", "reference", "max_score", "rubric", "kind")[differs]
            if id_:
                template = gettext_noop("%(column)s differs from the earlier rows of question_id %(id)s.")
                raise FormatError(template, row.number, column=column, id=id_)
            template = gettext_noop("“%(name)s” has another %(column)s here, so it becomes another question.")
            self.notes[*name, *traits] = say(template, row.number, name=text, column=column)
        first = self._latest[name] = self.found.setdefault((*name, *traits), question)
        if first.text != question.text or first.references != question.references:
            self._note_merges(question, first, row)
        return first

    def _note_merges(self, question: SheetQuestion, first: SheetQuestion, row: Row) -> None:
        texts = ([each.text, *(one.text for one in each.references)] for each in (question, first))
        for text, other in zip(*texts, strict=True):
            if text.split() != other.split():
                template = gettext_noop("“%(text)s” is read as “%(other)s”, as in an earlier row.")
                self.notes.setdefault((text, other), say(template, row.number, text=text, other=other))


def _name(assignment: str, id_: str, text: str) -> tuple[str, str]:
    return assignment, id_ or without_stop(text)


def _check_item_points(question: SheetQuestion, row: Row) -> None:
    for item in question.rubric.items if question.rubric else ():
        if abs(item.points) > question.max_score:
            raise FormatError(
                gettext_noop("The rubric item “%(text)s” has more points than max_score, here %(max)s."),
                row.number,
                text=item.text,
                max=plain(question.max_score),
            )


def _traits(question: SheetQuestion) -> tuple[object, ...]:
    references = tuple((without_stop(each.text).casefold(), each.credit) for each in question.references)
    return without_stop(question.text), references, question.max_score, question.rubric, question.key
