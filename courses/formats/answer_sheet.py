"""The spreadsheet of `grade` and `evaluate`: a row per answer, beside its question and references."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from .cells import Reference, number_in, plain, split_references
from .headers import Role, key, role_of
from .messages import FormatError, gettext_noop
from .table import Cell, Row, Table, read_table, write_table

DEFAULT_MAX_SCORE = Decimal(1)
REQUIRED = (Role.QUESTION, Role.REFERENCE, Role.ANSWER)
OPTIONAL = (Role.ASSIGNMENT, Role.QUESTION_ID, Role.MAX_SCORE, Role.SCORE)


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


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    id: str
    assignment: str
    text: str
    references: tuple[Reference, ...]
    max_score: Decimal
    answers: list[SheetAnswer]


@dataclass(frozen=True, slots=True)
class AnswerSheet:
    table: Table
    questions: list[SheetQuestion]  # in order of first appearance

    def write(self, columns: Mapping[str, Sequence[Cell]], kind: str = "csv") -> bytes:
        """Every input row and column, then `columns`: a value for each answer's `index`.

        A column of that name in the input, left by an earlier run, is filled in where it stands.
        """
        header = [*self.table.header, *(name for name in columns if name not in self.table.header)]
        places = [(header.index(name), values) for name, values in columns.items()]

        def line(index: int, row: Row) -> list[Cell]:
            cells: list[Cell] = [*row.cells, *[""] * (len(header) - len(row.cells))]
            for place, values in places:
                cells[place] = values[index]
            return cells

        return write_table(header, (line(*pair) for pair in enumerate(self.table.rows)), kind)


def read_answer_sheet(data: bytes) -> AnswerSheet:
    """Raises FormatError, with the row and the cause, at the first fault."""
    table = read_table(data)
    columns = {
        role: column for role in (*REQUIRED, *OPTIONAL) if (column := _column(table, role)) is not None
    }
    if missing := [role for role in REQUIRED if role not in columns]:
        raise FormatError(
            gettext_noop("The header has no column “%(name)s”. It has: %(found)s."),
            table.header_row,
            name="”, “".join(missing),
            found=", ".join(table.header),
        )
    if not table.rows:
        raise FormatError(gettext_noop("There are no rows under the header."), table.header_row)
    student, grader1, grader2, split = map(table.find, ("student", "grader1", "grader2", "split"))
    questions = Questions(columns)
    for index, row in enumerate(table.rows):
        question = questions.of(row)
        question.answers.append(
            SheetAnswer(
                index,
                row.number,
                row.get(columns[Role.ANSWER]),
                _score_in(row, columns.get(Role.SCORE), "score", question.max_score),
                row.get(student).strip(),
                _score_in(row, grader1, "grader1", question.max_score),
                _score_in(row, grader2, "grader2", question.max_score),
                row.get(split).strip(),
            )
        )
    return AnswerSheet(table, list(questions.found.values()))


def _column(table: Table, role: Role) -> int | None:
    named = [column for column, header in enumerate(table.header) if key(header) == key(role)]
    found = named or [column for column, header in enumerate(table.header) if role_of(header) == role]
    if len(found) > 1:
        raise FormatError(
            gettext_noop("More than one column could be “%(name)s”. Rename the others."),
            table.header_row,
            name=role,
        )
    return found[0] if found else None


def _score_in(row: Row, column: int | None, name: str, max_score: Decimal) -> Decimal | None:
    score = number_in(row.get(column), name, row.number)
    if score is not None and not 0 <= score <= max_score:
        raise FormatError(
            gettext_noop(
                "%(column)s %(score)s is out of range: it must be from 0 to max_score, here %(max)s."
            ),
            row.number,
            column=name,
            score=plain(score),
            max=plain(max_score),
        )
    return score


class Questions:
    """Tells which question a row answers. What a row leaves empty is as in the question's row before."""

    def __init__(self, columns: Mapping[Role, int], default_max: Decimal = DEFAULT_MAX_SCORE) -> None:
        self.columns = columns
        self.default_max = default_max
        self.found: dict[tuple[object, ...], SheetQuestion] = {}
        self._latest: dict[tuple[str, str], SheetQuestion] = {}
        self._references = lru_cache(maxsize=None)(split_references)

    def of(self, row: Row) -> SheetQuestion:
        assignment, id_, text, reference, max_text = (
            row.get(self.columns.get(role)).strip()
            for role in (Role.ASSIGNMENT, Role.QUESTION_ID, Role.QUESTION, Role.REFERENCE, Role.MAX_SCORE)
        )
        if not (id_ or text):
            raise FormatError(gettext_noop("The question is empty."), row.number)
        max_score = number_in(max_text, "max_score", row.number)
        if max_score is not None and max_score <= 0:
            raise FormatError(gettext_noop("max_score must be more than 0."), row.number)
        try:
            references = self._references(reference)
        except FormatError as error:
            raise FormatError(error.message.template, row.number, **error.message.params) from None
        name = (assignment, id_ or _squeezed(text))
        before = self._latest.get(name) or SheetQuestion(id_, assignment, text, (), self.default_max, [])
        question = SheetQuestion(
            id_,
            assignment,
            text or before.text,
            references or before.references,
            max_score or before.max_score,
            [],
        )
        traits = _traits(question)
        if id_ and name in self._latest and (*name, *traits) not in self.found:
            differs = [a != b for a, b in zip(traits, _traits(before), strict=True)].index(True)
            raise FormatError(
                gettext_noop("%(column)s differs from the earlier rows of question_id %(id)s."),
                row.number,
                column=("question", "reference", "max_score")[differs],
                id=id_,
            )
        self._latest[name] = self.found.setdefault((*name, *traits), question)
        return self._latest[name]


def _traits(question: SheetQuestion) -> tuple[object, ...]:
    references = tuple((_squeezed(each.text), each.credit) for each in question.references)
    return _squeezed(question.text), references, question.max_score


def _squeezed(text: str) -> str:
    return " ".join(text.split())
