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
from collections.abc import Iterator
from decimal import Decimal

MEMORY = 1536 * 1024 * 1024
TOO_LARGE, TOO_MUCH_TEXT = 3, 4  # exit statuses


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


def percentages(data: bytes) -> Iterator[tuple[str, int, int, float]]:
    """The sheet, row, column and value of each number that an xlsx shows with %. Calamine cannot say."""
    try:
        styles = zipfile.ZipFile(io.BytesIO(data)).read("xl/styles.xml")
    except (zipfile.BadZipFile, KeyError):
        return
    if not re.search(rb'numFmtId="(9|10)"|formatCode="[^"]*%', styles):
        return
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # a file may misstate them
        for row in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
            for cell in row:
                if type(cell.value) in (int, float) and re.search(r"[0#] ?%", cell.number_format):
                    yield sheet.title, cell.row - 1, cell.column - 1, cell.value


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
        sheets[name][row][column] = f"{as_text(share * 100.0)}%"
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
