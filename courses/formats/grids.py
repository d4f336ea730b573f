"""The ways in which a file's bytes can be cut into cells: one grid per sheet, or per separator."""

import csv
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from . import limits, workbook
from .decoding import decode
from .messages import FormatError, Message, gettext_noop

csv.field_size_limit(limits.MAX_BYTES)

WORKBOOK_SECONDS = 60
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # openpyxl loads numpy, whose threads would fill the memory cap
SEPARATORS = "\t;,"
NOT_A_TABLE = gettext_noop("This is not a spreadsheet. Save it as CSV (UTF-8), xlsx or ods.")
WEB_PAGE = gettext_noop(
    "This is a web page, such as a sign-in page. Sign in, and download the file again as CSV or xlsx."
)
_WEB_PAGE = re.compile(rb"(<(\?xml|!--)[^>]*>\s*)*<(!doctype html|html)\b", re.IGNORECASE)
_OTHER_FORMAT = re.compile(rb'%PDF|\{\\rtf|\[*\{\s*"|\x89PNG|\xff\xd8\xff')


@dataclass(frozen=True, slots=True)
class Grid:
    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    text: str = ""  # what was cut into rows, unless it is a workbook's sheet
    doubt: Message | None = None  # about the letters of that text


def read_grids(data: bytes, language: str = "en") -> list[Grid]:
    limits.check_size(len(data))
    if limits.is_zip(data):
        archive = limits.open_zip(data)
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        if len(names) == 1 and names[0].lower().endswith(".csv"):  # as Google Forms delivers it
            return _text_grids(limits.unpack(archive, names[0]), language)
        if not {"[Content_Types].xml", "content.xml"} & set(names) or "word/document.xml" in names:
            raise FormatError(NOT_A_TABLE)
    elif not data.startswith(workbook.OLD_OFFICE):
        return _text_grids(data, language)
    return [Grid(partial(iter, rows), name) for name, rows in _sheets(data).items()]


def opening(data: bytes) -> bytes:
    """The first characters, as far as they are ASCII, in any encoding."""
    return data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def is_web_page(data: bytes) -> bool:
    return bool(_WEB_PAGE.match(opening(data)))


def _text_grids(data: bytes, language: str) -> list[Grid]:
    if is_web_page(data):
        raise FormatError(WEB_PAGE)
    if _OTHER_FORMAT.match(data) or _OTHER_FORMAT.match(opening(data)):
        raise FormatError(NOT_A_TABLE)
    text, doubt = decode(data, language)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text[:20]:
        raise FormatError(NOT_A_TABLE)
    if "\0" in text:
        raise FormatError(
            gettext_noop("Line %(line)s holds a NUL character, so the file is damaged or is not text."),
            line=text.count("\n", 0, text.index("\0")) + 1,
        )
    text = re.sub(r"\A```\w*(\n.*)```\s*\Z", r"\1", text, flags=re.DOTALL)  # as copied from a chat
    text = re.sub(r'\A"?sep=."?\n', "", text)  # Excel's hint, which it does not count as a row
    # A sheet that was formatted to its last row is saved with a million empty ones.
    filled = len(text.rstrip(f"{SEPARATORS}\n "))
    text = text[:filled] + text[filled:].partition("\n")[0]
    if max(map(text.count, SEPARATORS)) > 2 * limits.MAX_CELLS:  # half may be within the answers
        raise limits.too_many_cells()
    return [
        Grid(partial(_split, text, each, spaced), text=text, doubt=doubt)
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
    bounds = map(str, (limits.MAX_ROWS, limits.MAX_COLUMNS, limits.MAX_CELLS, limits.MAX_CHARACTERS))
    command = [sys.executable, "-P", workbook.__file__, *bounds]
    try:
        result = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, env=os.environ | _ONE_THREAD
        )
    except subprocess.TimeoutExpired:
        raise limits.too_many_cells() from None
    if result.returncode == workbook.TOO_LARGE or re.search(rb"(?i)memory|cell limit", result.stderr):
        raise limits.too_many_cells()
    if result.returncode == workbook.TOO_MUCH_TEXT:
        template = gettext_noop("The table holds more than %(limit)s million characters. Split it.")
        raise FormatError(template, limit=limits.MAX_CHARACTERS // 1_000_000)
    if result.returncode:
        raise FormatError(limits.DAMAGED)
    return json.loads(result.stdout)
