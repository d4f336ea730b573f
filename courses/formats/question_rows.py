"""Questions in a spreadsheet: a row for each, or a row for each of its reference answers."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from .cells import as_number, join_references, number_in, split_references, squeezed
from .contents import Contents, FileQuestion
from .headers import ColumnRole, key
from .messages import FormatError, gettext_noop
from .people import Columns, check_not_summary
from .table import Row, write_table

_YES = {"yes", "y", "true", "1", "x", "oui", "vrai", "ya"}
_WRITTEN = (
    *(ColumnRole.ASSIGNMENT, ColumnRole.QUESTION_ID, ColumnRole.QUESTION, ColumnRole.REFERENCE),
    *(ColumnRole.MAX_SCORE, ColumnRole.STEP, ColumnRole.WORD_LIMIT, ColumnRole.CASE_SENSITIVE),
)


def read_question_rows(contents: Contents) -> None:
    assert contents.table
    columns = Columns(contents.roles)
    if columns.first(ColumnRole.QUESTION) is None:
        raise FormatError(gettext_noop("No column holds the questions."), contents.table.header_row)
    credit = columns.first(ColumnRole.CREDIT)
    # Bare credits are percentages if any is above 1, and shares otherwise.
    percent = any((as_number(row.get(credit)) or 0) > 1 for row in contents.table.rows)
    known: dict[tuple[str, str, str], FileQuestion] = {}
    before = None
    for row in contents.table.rows:
        above, before = before, None
        try:
            question = _question(row, columns, percent)
            id_ = columns.text(row, ColumnRole.QUESTION_ID)
            if question.text:
                before = known.setdefault((question.assignment, id_, squeezed(question.text)), question)
            elif above and question.references:
                before = above
            else:
                raise FormatError(gettext_noop("The question is empty."), row.number)
        except FormatError as error:
            contents.skipped.append(error.message)
            continue
        if before is not question:
            before.references += question.references
    contents.questions = list(known.values())


def _question(row: Row, columns: Columns, percent: bool) -> FileQuestion:
    if not columns.text(row, ColumnRole.REFERENCE):
        check_not_summary(columns.text(row, ColumnRole.QUESTION), row)
    points = number_in(columns.text(row, ColumnRole.MAX_SCORE), "max_score", row.number)
    if points is not None and points <= 0:
        raise FormatError(gettext_noop("max_score must be more than 0."), row.number)
    references = [
        reference
        for column in columns.all(ColumnRole.REFERENCE)
        for reference in split_references(row.cells[column], row.number)
    ]
    if text := columns.text(row, ColumnRole.CREDIT):
        credit = number_in(text.removesuffix("%"), "credit", row.number) or Decimal(0)
        credit /= 100 if percent or text.endswith("%") else 1
        if not 0 <= credit <= 1:
            raise FormatError(
                gettext_noop("The credit “%(text)s” is not from none to full."), row.number, text=text
            )
        references = [replace(reference, credit=credit) for reference in references]
    word_limit = number_in(columns.text(row, ColumnRole.WORD_LIMIT), "word_limit", row.number)
    return FileQuestion(
        row.get(columns.first(ColumnRole.QUESTION)).strip(),
        points,
        references,
        columns.text(row, ColumnRole.ASSIGNMENT),
        step=columns.text(row, ColumnRole.STEP),
        word_limit=int(word_limit) if word_limit and word_limit >= 1 else None,
        case_sensitive=key(columns.text(row, ColumnRole.CASE_SENSITIVE)) in _YES,
    )


def write_question_rows(questions: Iterable[FileQuestion], kind: str) -> bytes:
    rows = (
        [
            *(each.assignment, number, each.text, join_references(each.references)),
            *(each.points, each.step, each.word_limit, "yes" if each.case_sensitive else "no"),
        ]
        for number, each in enumerate(questions, 1)
    )
    return write_table([role.value for role in _WRITTEN], rows, kind)
