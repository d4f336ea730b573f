"""The people in a table: a pasted list, a spreadsheet, Moodle's participants or a Canvas gradebook."""

import re
from collections import defaultdict
from dataclasses import replace

from .cells import as_number
from .column_guesses import is_number
from .contents import Contents, GradeColumn, Layout, Person
from .grade_files import is_moodle_grade_file
from .headers import IDENTITY, ColumnRole, key, role_of
from .messages import FormatError, gettext_noop, say
from .people import (
    ALREADY_LISTED,
    IDS,
    MAX_ALIKE,
    Columns,
    could_be_one,
    differing_ids,
    first_name_first,
    name_key,
)
from .table import Row, Table

_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_OUR_TOTAL = re.compile(r".* \(/[^()]+\)", re.DOTALL)  # "Water (/6)"


def is_gradebook(table: Table) -> bool:
    """Our own export, or Moodle's."""
    if key(table.header[-1]) == "lastdownloadedfromthiscourse" or is_moodle_grade_file(table):
        return True
    ends = [role_of(header) for header in table.header[-2:]]
    has_totals = any(map(_OUR_TOTAL.fullmatch, table.header))
    return has_totals and (
        ends == [ColumnRole.TOTAL, ColumnRole.MAX_SCORE] or table.header[-1].endswith("(%)")
    )


def read_people(contents: Contents) -> Contents:
    table = contents.table
    assert table
    if not IDENTITY & set(contents.roles):
        raise FormatError(
            gettext_noop("No column says who each person is. Name one “name”, “email” or “student number”."),
            table.header_row or None,
        )
    if is_gradebook(table):
        template = gettext_noop("This is a gradebook. It holds no answers, so only its people are imported.")
        contents.notes.append(say(template))
    columns, listed = Columns(contents.roles), _Listed()
    kept: list[Row] = []
    canvas = contents.layout == Layout.CANVAS_GRADEBOOK
    may_be_shifted = not table.header_row and _holds_numbers(table, columns)
    for row in table.rows:
        try:
            if (
                canvas
                and not columns.text(row, ColumnRole.LMS_ID)
                and key(row.cells[0]) in ("", "pointspossible")
            ):
                continue
            person = columns.person(row) if table.header_row else _as_typed(columns, row)
            if not any(map(str.isalnum, person.label)):
                raise FormatError(gettext_noop("There is no name, email or student number."), row.number)
            if canvas and _is_test_student(person):
                raise FormatError(gettext_noop("This is Canvas’s test student."), row.number)
            if may_be_shifted:
                _check_number(person)
            listed.add(person)
            contents.people.append(person)
            kept.append(row)
        except FormatError as error:
            contents.skipped.append(error.message)
    if canvas:
        _read_gradebook(contents, table, kept)
    return contents


def _as_typed(columns: Columns, row: Row) -> Person:
    """A name such as "Moss, Ada" stays so, and sorts by its last name."""
    person = columns.person(row)
    last, first = columns.text(row, ColumnRole.LAST_NAME), columns.text(row, ColumnRole.FIRST_NAME)
    if last and first and columns.all(ColumnRole.LAST_NAME) < columns.all(ColumnRole.FIRST_NAME):
        return replace(person, name=f"{last}, {first}")
    return person


def _holds_numbers(table: Table, columns: Columns) -> bool:
    cells = [cell for row in table.rows if (cell := columns.text(row, ColumnRole.NUMBER))]
    return 2 * sum(map(is_number, cells)) >= len(cells)


def _check_number(person: Person) -> None:
    """A line that leaves out the number has its section among the others' numbers."""
    if not re.fullmatch(r"|\S*\d\S*", person.student_number[:200]):
        template = gettext_noop(
            "“%(text)s” is not a student number. Keep the comma of an empty cell: “Ben Okafor,,,Lab B”."
        )
        raise FormatError(template, person.row, text=person.student_number)


class _Listed:
    """The people met so far, so that no one is listed twice."""

    def __init__(self) -> None:
        self._by_id: dict[tuple[str, str], Person] = {}
        self._by_name: dict[str, list[Person]] = defaultdict(list)

    def add(self, person: Person) -> None:
        ids = [(name, value.casefold()) for name in IDS if (value := getattr(person, name))]
        for each in ids:
            if (first := self._by_id.get(each)) and not _are_told_apart(person, first, each[0]):
                raise _repeated(person, first, getattr(person, each[0]))
        namesakes = self._by_name[name_key(person.name)] if person.name else []
        for first in namesakes[:MAX_ALIKE]:
            if could_be_one(person, first):
                raise _repeated(person, first, person.name)
        namesakes.append(person)
        self._by_id |= dict.fromkeys(ids, person)


def _are_told_apart(one: Person, other: Person, shared_id: str) -> bool:
    """Whether they differ in an id that is more trusted than the one that they share."""
    return not differing_ids(one, other).isdisjoint(IDS[: IDS.index(shared_id)])


def _repeated(person: Person, first: Person, shared: str) -> FormatError:
    if person.name and first.name and name_key(person.name) != name_key(first.name):
        template = gettext_noop("%(name)s has “%(text)s”, as %(other)s has in row %(first)s.")
        return FormatError(
            template, person.row, name=person.name, text=shared, other=first.name, first=first.row
        )
    return FormatError(ALREADY_LISTED, person.row, name=person.label, first=first.row)


def _is_test_student(person: Person) -> bool:
    has_made_up_login = re.fullmatch(r"[0-9a-f]{40}", person.login) and not person.student_number
    return bool(has_made_up_login) or key(first_name_first(person.name)) == "teststudent"


def _read_gradebook(contents: Contents, table: Table, rows: list[Row]) -> None:
    sections = {person.section for person in contents.people}
    for place, person in enumerate(contents.people):
        # "Lab A and Lab B" is two sections, and "Food and Drink" is one.
        parts = re.split(r",? and |, ", person.section)
        section = ", ".join(parts) if sections.intersection(parts) else person.section
        contents.people[place] = replace(person, name=first_name_first(person.name), section=section)
    possible = next((row for row in table.rows[:3] if key(row.cells[0]) == "pointspossible"), None)
    for column, header in enumerate(table.header):
        if match := _ASSIGNMENT.fullmatch(header):
            cells = [row.cells[column].strip() for row in rows]
            grades = [cell if (number := as_number(cell)) is None else number for cell in cells]
            points = as_number(possible.cells[column]) if possible else None
            contents.grade_columns.append(GradeColumn(match[1], match[2], points, grades))
    if contents.grade_columns:
        contents.notes.append(
            say(
                gettext_noop("Only the people are imported. These grades stay in Canvas: %(titles)s."),
                titles=", ".join(column.title for column in contents.grade_columns),
            )
        )
