"""Which question each row of a sheet with a row per answer belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from .cells import FileReference, as_number, number_in, plain, split_references, squeezed
from .headers import ColumnRole, is_summary
from .key_cells import KEY_ROLES, FileKey, KeyCells, split_key
from .messages import FormatError, gettext_noop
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
        name = (assignment, id_ or squeezed(text))
        before = self._latest.get(name) or SheetQuestion(id_, assignment, text, (), self.default_max, [])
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
        if id_ and name in self._latest and (*name, *traits) not in self.found:
            differs = [a != b for a, b in zip(traits, _traits(before), strict=True)].index(True)
            raise FormatError(
                gettext_noop("%(column)s differs from the earlier rows of question_id %(id)s."),
                row.number,
                column=("question", "reference", "max_score", "rubric", "kind")[differs],
                id=id_,
            )
        self._latest[name] = self.found.setdefault((*name, *traits), question)
        return self._latest[name]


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
    references = tuple((squeezed(each.text), each.credit) for each in question.references)
    return squeezed(question.text), references, question.max_score, question.rubric, question.key
