"""Turn a workbook on standard input into JSON: the cells of each visible sheet, as text.

This runs as a process of its own. Calamine lays out a whole sheet in memory before its size can be asked,
so a tiny file with one far-off cell would otherwise abort the server.
"""

import contextlib
import datetime
import io
import json
import sys
from decimal import Decimal

MEMORY = 1536 * 1024 * 1024
TOO_LARGE = 3  # an exit status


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


def main(max_rows: int, max_columns: int, max_cells: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError):  # not every system can cap memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells = {}, 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        height, width = (last + 1 for last in sheet.end or (0, 0))
        cells += height * width
        if height > max_rows or width > max_columns or cells > max_cells:
            sys.exit(TOO_LARGE)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        sheets[about.name] = [[as_text(value) for value in row] for row in rows]
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
