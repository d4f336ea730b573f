"""Lists of people: a spreadsheet, Moodle's participants, a Canvas gradebook, or lines that someone pasted."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from . import limits
from .cells import as_number
from .contents import Contents, GradeColumn, Layout, Person
from .headers import IDENTITY, Role, key, role_of
from .layouts import recognise, roles_for
from .messages import FormatError, gettext_noop, say
from .people import EMAIL, Columns, Directory, first_name_first
from .table import Row, Table, read_table

_LISTED = [Role.NAME, Role.EMAIL, Role.NUMBER, Role.SECTION]
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)


def read_roster(data: bytes) -> Contents:
    """The `people` of a file with a header, and the rows `skipped`. Raises FormatError."""
    table = read_table(data)
    layout = Layout.CANVAS_GRADEBOOK if recognise(table) == Layout.CANVAS_GRADEBOOK else Layout.ROSTER
    return read_people(Contents(layout, table, roles_for(layout, table)))


def read_pasted(text: str) -> Contents:
    """As `read_roster`, for a table with its header or for a person a line: name, email, number, section."""
    limits.check_size(len(text))
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if any(role_of(cell) in IDENTITY for _, line in lines[:3] if "@" not in line for cell in _cut(line)):
        return read_roster(text.encode())
    if len(lines) > limits.MAX_ROWS:
        raise limits.too_many_cells()
    return read_people(Contents(Layout.ROSTER, as_listed([Row(n, _cut(line)) for n, line in lines]), _LISTED))


def _cut(line: str) -> list[str]:
    separator = "\t" if "\t" in line else ";" if ";" in line else ","
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def as_listed(rows: list[Row]) -> Table:
    """Rows with no header as a table, with each cell told by its look."""
    listed = [Row(row.number, _sorted(cells)) for row in rows for cells in _one_person_each(row.cells)]
    return Table([role.value for role in _LISTED], listed)


def _one_person_each(cells: list[str]) -> Iterator[list[str]]:
    """A line from a mail program holds many addresses, each after its name."""
    parts = [part.strip(' <>()"\xa0') for cell in cells for part in _around_addresses(cell)]
    parts = [part for part in parts if part]
    start = 0
    for end in [place + 1 for place, part in enumerate(parts) if "@" in part][:-1]:
        yield parts[start:end]
        start = end
    yield parts[start:]


def _around_addresses(cell: str) -> list[str]:
    parts = [""]
    for word in cell.replace("<", " <").split():
        parts[-1:] = [parts[-1], word, ""] if "@" in word else [f"{parts[-1]} {word}"]
    return parts


def _sorted(parts: list[str]) -> list[str]:
    email = next((part for part in parts if "@" in part), "")
    number = next((part for part in parts if re.fullmatch(r"[^\s@]{0,20}\d{3}[^\s@]{0,20}", part)), "")
    words = [part for part in parts if part not in (email, number)]
    # Whatever stands before the first id is the name: "Abernoth, Ilse" has a comma of its own.
    length = max(1, next((place for place, part in enumerate(parts) if part in (email, number)), len(parts)))
    return [", ".join(words[:length]), email, number, ", ".join(words[length:])]


def read_people(contents: Contents) -> Contents:
    assert contents.table
    if any(map(EMAIL.search, contents.table.header)) and not IDENTITY & set(contents.roles):
        rows = [Row(contents.table.header_row, contents.table.header), *contents.table.rows]
        return replace(read_people(Contents(Layout.ROSTER, as_listed(rows), _LISTED)), table=None)
    if not IDENTITY & set(contents.roles):
        raise FormatError(
            gettext_noop("No column says who each person is. Name one “name”, “email” or “student number”."),
            contents.table.header_row,
        )
    columns, directory = Columns(contents.roles), Directory()
    kept: list[Row] = []
    canvas = contents.layout == Layout.CANVAS_GRADEBOOK
    for row in contents.table.rows:
        try:
            if canvas and not columns.text(row, Role.LMS_ID) and key(row.cells[0]) in ("", "pointspossible"):
                continue
            person = columns.person(row)
            if not person.label:
                raise FormatError(gettext_noop("There is no name, email or student number."), row.number)
            if canvas and _is_test_student(person):
                raise FormatError(gettext_noop("This is Canvas’s test student."), row.number)
            if (place := directory.merge(person)) < len(kept):
                raise FormatError(
                    gettext_noop("%(name)s is already in row %(first)s."),
                    row.number,
                    name=person.label,
                    first=kept[place].number,
                )
            kept.append(row)
        except FormatError as error:
            contents.skipped.append(error.message)
    contents.people = directory.people
    if canvas:
        _read_gradebook(contents, contents.table, kept)
    return contents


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
