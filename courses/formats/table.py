"""The one reader and the one writer of tables. Every cell is text, as it was typed."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from . import limits
from .cells import guarded, unguarded
from .grids import Grid, read_grids
from .headers import ColumnRole, key, role_of
from .messages import FormatError, Message, gettext_noop, say

Cell = str | int | float | Decimal | None

SEMICOLON_CSV = "semicolon-csv"  # with decimal commas
HEADER_WITHIN = 30  # rows that are not empty
XLSX_CELL_LENGTH = 32_767
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def get(self, column: int | None) -> str:
        return "" if column is None else self.cells[column]


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]
    rows: list[Row]  # each as wide as the header; empty rows are left out
    header_row: int = 1  # 0 for a list with none, whose `header` is a guess
    sheet: str = ""  # named only where the workbook has others
    above: list[Row] = field(default_factory=list, compare=False)  # the filled rows before the header
    notes: list[Message] = field(default_factory=list, compare=False)  # about how the file was read

    def find(self, name: str) -> int | None:
        """The first column with this header, in any case or spacing."""
        return next((column for column, header in enumerate(self.header) if key(header) == key(name)), None)


def read_file(path: str | Path) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise FormatError(
            gettext_noop("Cannot read %(path)s: %(cause)s."), path=path, cause=error.strerror
        ) from None


def read_table(data: bytes, language: str = "en") -> Table:
    """Read CSV, TSV, xlsx or ods. The sheet, the separator and the header row are told from the content."""
    return table_of(read_grids(data, language))


def table_of(grids: list[Grid]) -> Table:
    headers = [(grid, header) for grid in grids if (header := header_of(grid))]
    if not headers:
        for grid in grids:
            next(filter(_filled, grid.rows()), None)  # raises what stopped the search, if anything did
        raise FormatError(gettext_noop("The file is empty."))
    grid, header = max(headers, key=lambda pair: _merit(pair[1]))
    for other, its_header in headers:
        if other.sheet != grid.sheet and its_header.cells == header.cells:
            raise FormatError(
                gettext_noop(
                    "The sheets “%(one)s” and “%(other)s” have the same columns. Join them, or keep one."
                ),
                one=grid.sheet,
                other=other.sheet,
            )
    rows = _rows_under(header, grid)
    used = [column for column, name in enumerate(header.cells) if name.strip() or _has_text(rows, column)]
    if len(used) < len(header.cells):
        rows = [Row(row.number, [row.cells[column] for column in used]) for row in rows]
    names = [_clean(header.cells[column]).strip() for column in used]
    above = [Row(*pair) for pair in islice(enumerate(grid.rows(), 1), header.number - 1) if _filled(pair[1])]
    sheet = grid.sheet if len(headers) > 1 else ""
    return Table(names, rows, header.number, sheet, above, notes_on(grid, [each for each, _ in headers]))


def notes_on(grid: Grid, filled: list[Grid]) -> list[Message]:
    """What may be lost by reading this one of a file's grids."""
    if others := [each.sheet for each in filled if each.sheet != grid.sheet]:
        template = gettext_noop("Only the sheet “%(name)s” is read, and not: %(others)s.")
        return [say(template, name=grid.sheet, others=", ".join(others))]
    return [grid.doubt] if grid.doubt else []


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _has_text(rows: list[Row], column: int) -> bool:
    return any(row.cells[column].strip() for row in rows)


def _likeness(row: Row) -> tuple[int, int]:
    """How much a row looks like a header: the names that we know, then its width."""
    known = {role_of(cell) for cell in row.cells[: limits.MAX_COLUMNS]} - {ColumnRole.IGNORED}
    return len(known), _filled(row.cells)


def _merit(header: Row) -> tuple[int, bool, int]:
    known, width = _likeness(header)
    # In `a, b, c` the spaces belong to the separator.
    return known, not all(cell.startswith(" ") for cell in header.cells[1:]), width


def header_of(grid: Grid) -> Row | None:
    top: list[Row] = []
    numbered = enumerate(grid.rows(), 1)
    with contextlib.suppress(FormatError):  # quotes make no sense under the wrong separator
        top.extend(islice((Row(*pair) for pair in numbered if _filled(pair[1])), HEADER_WITHIN))
    if not top:
        return None
    best = max(top, key=_likeness)
    known, width = _likeness(best)
    return best if known else next(row for row in top if _filled(row.cells) > width / 2)


def _rows_under(header: Row, grid: Grid) -> list[Row]:
    width = len(header.cells)
    rows: list[Row] = []
    if width > limits.MAX_COLUMNS:
        raise limits.too_many_cells()
    for number, cells in islice(enumerate(grid.rows(), 1), header.number, None):
        if len(rows) * width > limits.MAX_CELLS:
            raise limits.too_many_cells()
        if _filled(cells[width:]):
            raise FormatError(
                gettext_noop(
                    "There are more cells than headers. Put quotes around text that holds a separator."
                ),
                number,
            )
        if any(map(str.strip, cells)) and cells != header.cells:  # joined files repeat their header
            rows.append(Row(number, [*map(_clean, cells[:width]), *[""] * (width - len(cells))]))
    return rows


def _clean(cell: str) -> str:
    return unguarded(cell.replace("\r\n", "\n").replace("\r", "\n"))


def write_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], kind: str = "csv") -> bytes:
    """A file of the kind "csv", SEMICOLON_CSV, "tsv" or "xlsx". Text stays text, and numbers are numbers."""
    lines = chain([header], rows)
    if kind == "xlsx":
        return _xlsx(lines)
    if kind == SEMICOLON_CSV:
        return write_text(map(_with_decimal_commas, lines), ";").encode("utf-8-sig")
    # Without a byte-order mark, Excel takes UTF-8 for the local code page.
    return write_text(lines, "\t" if kind == "tsv" else ",").encode("utf-8-sig")


def _with_decimal_commas(line: Sequence[Cell]) -> list[Cell]:
    return [str(cell).replace(".", ",") if isinstance(cell, float | Decimal) else cell for cell in line]


def write_text(lines: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return text.getvalue()


def _xlsx(lines: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def text_cell(text: str) -> object:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl would make a formula of =1+1, and an error of #N/A
        return cell

    # Checked first, since a workbook abandoned half-written leaves its temporary file behind.
    rows = [[_for_xlsx(cell, number) for cell in line] for number, line in enumerate(lines, 1)]
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Shortmark")
    sheet.freeze_panes = "A2"
    for row in rows:
        sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _for_xlsx(cell: Cell, row: int) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = guarded(cell) if cell.startswith("'") else cell  # the reader takes a guard off
    text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text) > XLSX_CELL_LENGTH:
        raise FormatError(gettext_noop("A text is too long for a cell of an xlsx file. Use CSV."), row)
    return text or None
