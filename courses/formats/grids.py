"""The ways in which a file's bytes can be cut into cells: one grid per sheet, or per separator."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from . import limits, workbook
from .messages import FormatError, gettext_noop

csv.field_size_limit(limits.MAX_BYTES)

OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password
WORKBOOK_SECONDS = 60
SEPARATORS = "\t;,"
NOT_A_TABLE = gettext_noop("This is not a spreadsheet. Save it as CSV (UTF-8), xlsx or ods.")


@dataclass(frozen=True, slots=True)
class Grid:
    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    text: str = ""  # what was cut into rows, unless it is a workbook's sheet


def read_grids(data: bytes) -> list[Grid]:
    limits.check_size(len(data))
    if limits.is_zip(data):
        archive = limits.open_zip(data)
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        if len(names) == 1 and names[0].lower().endswith(".csv"):  # as Google Forms delivers it
            return _text_grids(limits.unpack(archive, names[0]))
        if not {"[Content_Types].xml", "content.xml"} & set(names):
            raise FormatError(NOT_A_TABLE)
    elif not data.startswith(OLD_OFFICE):
        return _text_grids(data)
    return [Grid(partial(iter, rows), name) for name, rows in _sheets(data).items()]


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _text_grids(data: bytes) -> list[Grid]:
    text = decode(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text[:20] or text.startswith("%PDF"):
        raise FormatError(NOT_A_TABLE)
    if "\0" in text:
        raise FormatError(
            gettext_noop("Line %(line)s holds a NUL character, so the file is damaged or is not text."),
            line=text.count("\n", 0, text.index("\0")) + 1,
        )
    text = re.sub(r'\A"?sep=."?\n', "", text)  # Excel's hint, which it does not count as a row
    # A sheet that was formatted to its last row is saved with a million empty ones.
    filled = len(text.rstrip(f"{SEPARATORS}\n "))
    text = text[:filled] + text[filled:].partition("\n")[0]
    if max(map(text.count, SEPARATORS)) > 2 * limits.MAX_CELLS:  # half may be within the answers
        raise limits.too_many_cells()
    return [
        Grid(partial(_split, text, each, spaced), text=text)
        for each in SEPARATORS
        for spaced in (False, True)
    ]


def _split(text: str, separator: str, spaced: bool) -> Iterator[list[str]]:
    lines = (match[0] for match in re.finditer(r".*\n|.+", text))
    number = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True):
            number += 1
            if number > limits.MAX_ROWS:
                raise limits.too_many_cells()
            yield cells
    except csv.Error:
        raise FormatError(
            gettext_noop("A quotation mark is not closed. Inside a quoted cell, write it twice."), number + 1
        ) from None


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    bounds = map(str, (limits.MAX_ROWS, limits.MAX_COLUMNS, limits.MAX_CELLS))
    command = [sys.executable, "-P", workbook.__file__, *bounds]
    try:
        result = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise limits.too_many_cells() from None
    if result.returncode == workbook.TOO_LARGE or re.search(rb"(?i)memory|cell limit", result.stderr):
        raise limits.too_many_cells()
    if result.returncode:
        raise FormatError(limits.DAMAGED)
    return json.loads(result.stdout)
