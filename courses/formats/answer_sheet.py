"""The spreadsheet of `grade` and `evaluate`: a row per answer, beside its question and references."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from .cells import as_number, number_in, plain, split_mark
from .form_columns import holds_marks, mark_header
from .headers import ABOUT_KEY, ColumnRole, key, role_of
from .limits import MAX_CELL_LENGTH
from .marks import is_key_mark, is_unread
from .messages import FormatError, Message, gettext_noop
from .rubric_cells import split_ticks
from .sheet_questions import Questions, SheetAnswer, SheetQuestion
from .table import Cell, Row, Table, read_table, write_table

REQUIRED = (ColumnRole.QUESTION, ColumnRole.REFERENCE, ColumnRole.ANSWER)
OPTIONAL = (
    ColumnRole.ASSIGNMENT,
    ColumnRole.QUESTION_ID,
    ColumnRole.MAX_SCORE,
    ColumnRole.SCORE,
    ColumnRole.MARK_KIND,
)
OPINION, OPINION_TICKS = "opinion", "opinion_ticks"


@dataclass(frozen=True, slots=True)
class AnswerSheet:
    table: Table
    questions: list[SheetQuestion]  # in order of first appearance
    notes: Sequence[Message] = ()  # what was guessed or merged

    @property
    def size(self) -> int:
        return sum(len(question.answers) for question in self.questions)

    def write(self, columns: Sequence[str], values: Mapping[int, Sequence[Cell]], kind: str = "csv") -> bytes:
        """Every input row and column, then `columns`, with the `values` under each answer's `index`.

        A column of that name in the input, left by an earlier run, is filled in where it stands.
        """
        header = [*self.table.header, *(name for name in columns if name not in self.table.header)]
        places = [header.index(name) for name in columns]

        def line(index: int, row: Row) -> list[Cell]:
            cells: list[Cell] = [*row.cells, *[""] * (len(header) - len(row.cells))]
            for place, value in zip(places, values.get(index, ()), strict=False):
                cells[place] = value
            return cells

        return write_table(header, (line(*pair) for pair in enumerate(self.table.rows)), kind)


def read_answer_sheet(data: bytes, language: str = "en") -> AnswerSheet:
    """Raises FormatError, with the row and the cause, at the first fault."""
    table = read_table(data, language)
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
    about_key = {role: column for role in ABOUT_KEY if (column := table.find(role)) is not None}
    if about_key.keys() == ABOUT_KEY:  # a column "kind" alone is one of the user's own
        columns |= about_key
    questions = Questions(table, columns, rubric_column=table.find("rubric"))
    rows = [(index, row) for index, row in enumerate(table.rows) if not questions.summary_in(row)]
    if not rows:
        raise FormatError(gettext_noop("There are no rows under the header."), table.header_row)
    student, grader1, grader2, split, ticks, opinion, opinion_ticks = map(
        table.find, ("student", "grader1", "grader2", "split", "ticks", OPINION, OPINION_TICKS)
    )
    for index, row in rows:
        if any(len(row.cells[column]) > MAX_CELL_LENGTH for column in columns.values()):
            template = gettext_noop("A cell has more than %(limit)s characters.")
            raise FormatError(template, row.number, limit=MAX_CELL_LENGTH)
        question = questions.of(row)
        # A mark that was accepted unread, or given by a key, is no person's, and teaches nothing.
        mark_kind = row.get(columns.get(ColumnRole.MARK_KIND))
        is_judged = not (is_unread(mark_kind) or is_key_mark(mark_kind))
        question.answers.append(
            SheetAnswer(
                index,
                row.number,
                row.get(columns[ColumnRole.ANSWER]),
                _score_in(row, questions.mark_in(row), "score", question.max_score) if is_judged else None,
                row.get(student).strip(),
                _score_in(row, row.get(grader1), "grader1", question.max_score),
                _score_in(row, row.get(grader2), "grader2", question.max_score),
                row.get(split).strip(),
                split_ticks(row.get(ticks), question.rubric, row.number) if is_judged else None,
                _score_in(row, row.get(opinion), OPINION, question.max_score),
                split_ticks(row.get(opinion_ticks), question.rubric, row.number),
            )
        )
    return AnswerSheet(table, list(questions.found.values()), [*table.notes, *questions.notes.values()])


def _column(table: Table, role: ColumnRole) -> int | None:
    named = [column for column, header in enumerate(table.header) if key(header) == key(role)]
    found = named or [column for column, header in enumerate(table.header) if role_of(header) == role]
    if role == ColumnRole.SCORE and not found:  # "Score (out of 15)"
        found = [n for n, each in enumerate(table.header) if mark_header(each)[1] and holds_marks(table, n)]
    if len(found) > 1:
        raise FormatError(
            gettext_noop("More than one column could be “%(name)s”. Rename the others."),
            table.header_row,
            name=role,
        )
    return found[0] if found else None


def _score_in(row: Row, cell: str, name: str, max_score: Decimal) -> Decimal | None:
    earned, out_of = split_mark(cell)
    if as_number(out_of) is None:
        earned = cell
    elif as_number(out_of) != max_score:
        template = gettext_noop("%(column)s “%(text)s” is not out of max_score, here %(max)s.")
        raise FormatError(template, row.number, column=name, text=cell, max=plain(max_score))
    score = number_in(earned, name, row.number)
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
