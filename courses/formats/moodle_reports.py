"""What is particular to the reports of a Moodle quiz: Responses, and Grades."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .cells import as_number
from .contents import Contents
from .headers import ABOUT_ATTEMPT, ColumnRole, key, role_of
from .messages import gettext_noop, say
from .people import Columns
from .table import Row, Table

_NUMBERED = re.compile(r"(\D+)\d+")
_GRADE = re.compile(r"[^/\d]+/\d+[.,]\d+")  # "Grade/10.00"
_QUESTION_MARK = re.compile(r"(\D{1,12}\d+) /(\d+(?:[.,]\d+)?)")  # "Q. 1 /5.00"
_WORDS = {
    "bonnereponse": ColumnRole.REFERENCE,
    "reponsecorrecte": ColumnRole.REFERENCE,
    "richtigeantwort": ColumnRole.REFERENCE,
    "jawabanbenar": ColumnRole.REFERENCE,
    "jawabanyangbenar": ColumnRole.REFERENCE,
    "respon": ColumnRole.ANSWER,
}
# The columns of one question, by how many there are. Two could be either pair.
_IN_ORDER = {1: [ColumnRole.ANSWER], 3: [ColumnRole.QUESTION, ColumnRole.ANSWER, ColumnRole.REFERENCE]}


def is_responses_report(table: Table) -> bool:
    """In a language whose words are not known, it has a grade and numbered columns."""
    roles = set(map(_role, table.header))
    if {ColumnRole.ANSWER, ColumnRole.LAST_NAME, ColumnRole.STATUS} <= roles:
        return True
    return _has_grade(table) and any(map(_NUMBERED.fullmatch, table.header))


def is_grades_report(table: Table) -> bool:
    return _has_grade(table) and any(map(_QUESTION_MARK.fullmatch, table.header))


def _has_grade(table: Table) -> bool:
    """Where Moodle has it: after two names, a status and three times."""
    has_times = {ColumnRole.STATUS, ColumnRole.TIME} <= set(map(role_of, table.header))
    return any(map(_GRADE.fullmatch, table.header if has_times else table.header[6:]))


def question_mark(header: str) -> tuple[str, str]:
    """For "Q. 1 /5.00", the question's name and its points."""
    match = _QUESTION_MARK.fullmatch(header)
    return (match[1], match[2]) if match else (header, "")


def grades_roles(table: Table) -> list[ColumnRole]:
    return [ColumnRole.SCORE if _QUESTION_MARK.fullmatch(each) else _role(each) for each in table.header]


def responses_roles(table: Table) -> list[ColumnRole]:
    roles = list(map(_role, table.header))
    by_number = defaultdict(list)
    for column, header in enumerate(table.header):
        if roles[column] != ColumnRole.TOTAL and _NUMBERED.fullmatch(header):
            by_number[re.sub(r"\D", "", header)].append(column)
    if ColumnRole.ANSWER not in roles:
        for columns in by_number.values():
            for column, role in zip(columns, _IN_ORDER.get(len(columns), ()), strict=False):
                roles[column] = role
    return roles


def _role(header: str) -> ColumnRole:
    name, slash, maximum = header.partition("/")
    if slash and as_number(maximum) is not None:
        return ColumnRole.TOTAL
    if match := _NUMBERED.fullmatch(key(name)):
        return _WORDS.get(match[1]) or role_of(match[1])
    return role_of(header) if role_of(header) in ABOUT_ATTEMPT else ColumnRole.IGNORED


def last_tries(contents: Contents, columns: Columns) -> Iterator[Row]:
    """With "all tries" there is a row per try: the first holds the email, and the last the status."""
    assert contents.table
    status, rows = columns.first(ColumnRole.STATUS), contents.table.rows
    earlier = None
    for row, after in zip(rows, [*rows[1:], None], strict=False):
        if earlier:
            pairs = zip(earlier.cells, row.cells, strict=True)
            row = Row(row.number, [old if new.strip() in ("", "-") else new for old, new in pairs])
        is_last = status is None or bool(row.cells[status].strip())
        earlier = row if not is_last and after and _is_next_try(row, after, columns) else None
        if earlier:
            continue
        if not is_last and columns.text(row, ColumnRole.ANSWER):
            template = gettext_noop(
                "This is not the student’s last try. To import that, download the report with “last try”."
            )
            contents.notes.append(say(template, row.number))
        yield row


def _is_next_try(row: Row, after: Row, columns: Columns) -> bool:
    who = (ColumnRole.LAST_NAME, ColumnRole.FIRST_NAME, ColumnRole.EMAIL, ColumnRole.NUMBER)
    return all(columns.text(after, role) in ("", columns.text(row, role)) for role in who)


def has_response(row: Row, columns: Columns) -> bool:
    return bool(columns.text(row, ColumnRole.ANSWER) or columns.text(row, ColumnRole.SCORE))
