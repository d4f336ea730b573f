"""A list of people as a table, whether it is pasted or a file, with or without a header."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from . import limits
from .cells import squeezed
from .column_guesses import guess_roles, is_name, is_number
from .grids import SEPARATORS, Grid, read_grids
from .headers import ABOUT_PERSON, IDENTITY, role_of
from .messages import FormatError, gettext_noop
from .table import Row, Table, header_of, notes_on, table_of

_ADDRESS = re.compile(r"[<(]?([^\s<>()@]{1,64}@[^\s<>()]*)[>)]?")
_BULLET = re.compile(r"^\s*(\d{1,4}[.)]|[-–•*]) +(?=[^\W\d])")  # as in "1. Ana" or "• Ana"


def read_list(data: bytes, has_header: bool | None = None, language: str = "en") -> Table:
    """Unless `has_header` says, the content does. With no header, each column is headed by a guess."""
    grids = read_grids(data, language)
    if has_header is not False and any(_has_known_header(grid) for grid in grids):
        table = table_of(grids)
        if has_header or not _repeats_header_word(table):
            return table
    grid = next((grid for grid in grids if _is_filled(grid)), None)
    if grid is None:
        raise FormatError(gettext_noop("The file is empty."))
    rows = [Row(row.number, cells) for row in _rows(grid) for cells in _people_in(row.cells)]
    width = max((len(row.cells) for row in rows), default=0)
    if len(rows) > limits.MAX_ROWS or width > limits.MAX_COLUMNS or len(rows) * width > limits.MAX_CELLS:
        raise limits.too_many_cells()
    sheet = grid.sheet if len(grids) > 1 else ""
    notes = notes_on(grid, list(filter(_is_filled, grids)))
    if has_header or (has_header is None and _starts_with_header(rows)):
        header, *rows = _padded(rows)
        return Table(header.cells, rows, header.number, sheet, notes=notes)
    rows = _padded(_addresses_aligned(rows))
    is_by_comma = "," in grid.text and not re.search("[\t;]", grid.text)
    return Table([role.value for role in guess_roles(rows, is_by_comma)], rows, 0, sheet, notes=notes)


def _is_filled(grid: Grid) -> bool:
    return next(_rows(grid), None) is not None


def _has_known_header(grid: Grid) -> bool:
    header = header_of(grid)
    if header is None or any("@" in cell for cell in header.cells):
        return False
    return any(role_of(cell) in IDENTITY for cell in header.cells)


def _repeats_header_word(table: Table) -> bool:
    """In "Ana, Student" and "Ben, Student", the first is no header."""
    known = [column for column, name in enumerate(table.header) if role_of(name) in IDENTITY]
    return all(
        any(row.cells[column].strip() == table.header[column] for row in table.rows) for column in known
    )


def _starts_with_header(rows: list[Row]) -> bool:
    """Whether the first row has a header's word, or a word above nothing but addresses or numbers."""
    first, *others = _padded(rows[:20])
    if not others or any("@" in cell or is_number(cell) for cell in first.cells):
        return False
    for column, cell in enumerate(first.cells):
        below = [row.cells[column] for row in others]
        if role_of(cell) in ABOUT_PERSON and cell not in below:
            return True
        if all(first.cells) and is_name(cell) and all("@" in x or is_number(x) for x in below):
            return len(first.cells) > 1
    return False


def _rows(grid: Grid) -> Iterator[Row]:
    lines = map(_cells_of, grid.text.split("\n")) if grid.text else grid.rows()
    for number, cells in enumerate(lines, 1):
        if any(map(str.strip, cells)):
            yield Row(number, [squeezed(cell) for cell in cells])


def _cells_of(line: str) -> list[str]:
    """Each line has its own separator, since a list may be put together from several places."""
    line = _BULLET.sub("", line)
    unquoted = re.sub(r'"[^"]*"', "", line)
    separator = next((each for each in SEPARATORS if each in unquoted), ",")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _people_in(cells: list[str]) -> Iterator[list[str]]:
    """Cut "Name <address>" in two. A mail program puts many of those on one line."""
    pieces = [_cut_at_addresses(cell) for cell in cells]
    parts = [part for piece in pieces for part in piece]
    ends = [place + 1 for place, part in enumerate(parts) if "@" in part]
    start = 0
    if all("@" in cell for cell in cells if cell):
        for end in ends[:-1]:
            yield parts[start:end]
            start = end
    yield parts[start:]


def _cut_at_addresses(cell: str) -> list[str]:
    return [part.strip(' "') for part in _ADDRESS.split(cell) if part.strip(' "')] if "@" in cell else [cell]


def _addresses_aligned(rows: list[Row]) -> list[Row]:
    """Bring the addresses into one column, though the names before them take none, one or two cells."""
    places = [_address_place(row.cells) for row in rows]
    with_address = [(place, row) for place, row in zip(places, rows, strict=True) if place is not None]
    if not with_address:
        return rows
    [(usual, _)] = Counter(place for place, _ in with_address).most_common(1)
    width = max(len(row.cells) for _, row in with_address)
    halves = [_cut_at_address(row.cells, usual, width) for row in rows]
    column = max(len(before) for before, _ in halves)
    return [
        Row(row.number, before + [""] * (column - len(before)) + after)
        for row, (before, after) in zip(rows, halves, strict=True)
    ]


def _address_place(cells: list[str]) -> int | None:
    return next((place for place, cell in enumerate(cells) if "@" in cell), None)


def _cut_at_address(cells: list[str], usual: int, width: int) -> tuple[list[str], list[str]]:
    """The cells before the place of the address, and those from there on."""
    if (place := _address_place(cells)) is not None:
        return cells[:place], cells[place:]
    if len(cells) <= 2 and all(map(is_name, cells)):
        return cells, []
    if len(cells) == width - 1 and any(map(is_number, cells[usual : usual + 1])):  # it is left out
        return cells[:usual], ["", *cells[usual:]]
    return cells[:usual], cells[usual:]


def _padded(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    return [Row(row.number, row.cells + [""] * (width - len(row.cells))) for row in rows]
