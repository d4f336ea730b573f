"""Questions in a spreadsheet: a row for each, or a row for each of its reference answers."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from .cells import FileReference, as_number, join_references, number_in, split_references, squeezed
from .contents import Contents, FileQuestion
from .headers import ColumnRole, is_yes
from .key_cells import (
    KEY_ROLES,
    FileKey,
    FileKind,
    KeyCells,
    Setting,
    cells_of,
    kind_named,
    split_key,
)
from .messages import FormatError, gettext_noop, say
from .people import Columns, check_not_summary
from .rubric_cells import join_rubric, split_rubric
from .table import Row, write_table

_WRITTEN = (
    *(ColumnRole.ASSIGNMENT, ColumnRole.QUESTION_ID, ColumnRole.QUESTION, *KEY_ROLES),
    *(ColumnRole.MAX_SCORE, ColumnRole.STEP, ColumnRole.WORD_LIMIT, ColumnRole.CASE_SENSITIVE),
    *(ColumnRole.RUBRIC, ColumnRole.MARKING_NOTES, ColumnRole.HIDE_RUBRIC),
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
            _note_unused_kind(columns.text(row, ColumnRole.KIND), question, row, contents)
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
            _add_row(before, question, row, contents)
    contents.questions = list(known.values())


def _note_unused_kind(cell: str, question: FileQuestion, row: Row, contents: Contents) -> None:
    if cell and not kind_named(cell):
        template = gettext_noop("“%(text)s” is not a kind of question. It is read as a written one.")
        contents.notes.append(say(template, row.number, text=cell))
    elif kind_named(cell) == FileKind.CHOICE and not question.key:
        contents.notes.append(
            say(gettext_noop("This choice has no options. It is read as a written question."), row.number)
        )


def _add_row(question: FileQuestion, more: FileQuestion, row: Row, contents: Contents) -> None:
    """A further row of a question adds its references, and whatever the earlier rows left empty."""
    if question.key and question.key.kind in (FileKind.NUMBER, FileKind.EXACT):
        rows = more.key.rows if more.key else more.references
        question.key = replace(question.key, rows=(*question.key.rows, *rows))
    elif (question.key or more.key) and (more.references or more.key not in (None, question.key)):
        contents.skipped.append(
            say(gettext_noop("Write this question’s whole answer key in its first row."), row.number)
        )
    else:
        question.references += more.references
    question.rubric = question.rubric or more.rubric
    question.marking_notes = question.marking_notes or more.marking_notes
    question.hides_rubric |= more.hides_rubric
    if more.rubric not in (None, question.rubric) or more.marking_notes not in ("", question.marking_notes):
        template = gettext_noop("The rubric or the notes differ from an earlier row’s, which are used.")
        contents.skipped.append(say(template, row.number))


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
    key = _key(row, columns, references)
    word_limit = number_in(columns.text(row, ColumnRole.WORD_LIMIT), "word_limit", row.number)
    return FileQuestion(
        row.get(columns.first(ColumnRole.QUESTION)).strip(),
        points,
        [] if key else references,
        columns.text(row, ColumnRole.ASSIGNMENT),
        step=columns.text(row, ColumnRole.STEP),
        word_limit=int(word_limit) if word_limit and word_limit >= 1 else None,
        case_sensitive=is_yes(columns.text(row, ColumnRole.CASE_SENSITIVE)),
        rubric=split_rubric(row.get(columns.first(ColumnRole.RUBRIC)), row.number),
        marking_notes=row.get(columns.first(ColumnRole.MARKING_NOTES)).strip(),
        hides_rubric=is_yes(columns.text(row, ColumnRole.HIDE_RUBRIC)),
        key=key,
        is_code=kind_named(columns.text(row, ColumnRole.KIND)) == FileKind.CODE,
    )


def _key(row: Row, columns: Columns, references: list[FileReference]) -> FileKey | None:
    cells = KeyCells(*(row.get(columns.first(role)).strip() for role in KEY_ROLES))
    key = split_key(cells._replace(reference=join_references(references)), row.number)
    if key and key.kind == FileKind.EXACT and is_yes(columns.text(row, ColumnRole.CASE_SENSITIVE)):
        return replace(key, settings=key.settings | {Setting.MATCH_CASE})
    return key


def write_question_rows(questions: Iterable[FileQuestion], kind: str) -> bytes:
    rows = (
        [
            *(each.assignment, number, each.text, *cells_of(each.key, each.references, each.is_code)),
            *(each.points, each.step, each.word_limit, "yes" if each.case_sensitive else "no"),
            *(
                join_rubric(each.rubric) if each.rubric else "",
                each.marking_notes,
                "yes" if each.hides_rubric else "no",
            ),
        ]
        for number, each in enumerate(questions, 1)
    )
    return write_table([role.value for role in _WRITTEN], rows, kind)
