"""Turn a workbook on standard input into JSON: the cells of each visible sheet, as text.

This runs as a process of its own. Calamine lays out a whole sheet in memory before its size can be asked,
so a tiny file with one far-off cell would otherwise abort the server.
"""

import contextlib
import datetime
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable
from decimal import Decimal
from itertools import product

MEMORY = 1536 * 1024 * 1024
TOO_LARGE, TOO_MUCH_TEXT = 3, 4  # exit statuses
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password
_PERCENT = re.compile(r"[0#][\\\s]*%")  # in a number's format
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))

Percentages = Iterable[tuple[str, int, int, float]]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        text = f"{value:.15g}"  # all that a spreadsheet shows
        return f"{Decimal(text):f}" if 1e-9 <= abs(value) < 1 else text  # and 0.00001, not 1e-05
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    text = str(getattr(value, "value", value))  # an error cell reads as shown: #N/A
    return text.replace("\0", "\ufffd")  # PostgreSQL cannot store a NUL


def percentages(data: bytes) -> Percentages:
    """The sheet, row, column and value of each number that is shown with %. Calamine cannot say."""
    if data.startswith(OLD_OFFICE):
        return _xls_percentages(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        return _ods_percentages(archive.read("content.xml"))
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    return _xlsx_percentages(data) if re.search(rb'numFmtId="(9|10)"|formatCode="[^"]*%', styles) else ()


def _xlsx_percentages(data: bytes) -> Percentages:
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # a file may misstate them
        for row in sheet.iter_rows():
            for cell in row:
                if type(cell.value) in (int, float) and _PERCENT.search(cell.number_format):
                    yield sheet.title, cell.row - 1, cell.column - 1, cell.value


def _xls_percentages(data: bytes) -> Percentages:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_NUMBER:
                    shown_as = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    if _PERCENT.search(shown_as or ""):
                        yield sheet.name, row, column, cell.value


def _ods_percentages(content: bytes) -> Percentages:
    """Equal neighbours are stored once, with their count."""
    if b'value-type="percentage"' not in content:
        return
    from defusedxml.ElementTree import fromstring

    for sheet in fromstring(content).iter(f"{_TABLE}table"):
        rows = range(0)
        for cells in sheet.iter(f"{_TABLE}table-row"):
            rows = range(rows.stop, rows.stop + int(cells.get(f"{_TABLE}number-rows-repeated", 1)))
            columns = range(0)
            for cell in cells:
                width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                columns = range(columns.stop, columns.stop + width)
                if cell.get(f"{_OFFICE}value-type") == "percentage":
                    for row, column in product(rows, columns):
                        yield sheet.get(f"{_TABLE}name"), row, column, float(cell.get(f"{_OFFICE}value"))


def main(max_rows: int, max_columns: int, max_cells: int, max_characters: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError):  # not every system can cap memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    data = sys.stdin.buffer.read()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells, characters = {}, 0, 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        height, width = (last + 1 for last in sheet.end or (0, 0))
        cells += height * width
        if height > max_rows or width > max_columns or cells > max_cells:
            sys.exit(TOO_LARGE)
        for values in sheet.iter_rows() if sheet.end else ():
            characters += sum(len(value) for value in values if isinstance(value, str))
            if characters > max_characters:
                sys.exit(TOO_MUCH_TEXT)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        sheets[about.name] = [[as_text(value) for value in row] for row in rows]
    for name, row, column, share in percentages(data):
        if name in sheets:  # and not hidden
            sheets[name][row][column] = f"{as_text(share * 100.0)}%"
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
