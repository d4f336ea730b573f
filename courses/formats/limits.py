"""How large a file may be. Each limit is checked before the work that it bounds."""

import io
import zipfile
import zlib
from collections.abc import Iterable

from .messages import FormatError, gettext_noop

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 5_000_000
MAX_CHARACTERS = 100_000_000  # in a workbook, where one stored text can fill any number of cells
MAX_QUESTIONS = 2_000
MAX_FIGURES = 200
MAX_ANSWERS = 200_000
MAX_CELL_LENGTH = 100_000  # in the commands; an import has the shorter limit of a typed answer
MAX_TAGS = 1_000_000  # of XML, with those of the HTML in it

DAMAGED = gettext_noop("The file is damaged or protected by a password. Save it again as xlsx or CSV.")
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(
            gettext_noop("The file is larger than %(limit)s MB. Split it."), limit=MAX_BYTES // MEGABYTE
        )


def check_questions(count: int) -> None:
    if count > MAX_QUESTIONS:
        raise FormatError(
            gettext_noop("The file has more than %(limit)s questions. Split it."), limit=MAX_QUESTIONS
        )


def check_answers(count: int) -> None:
    if count > MAX_ANSWERS:
        raise FormatError(
            gettext_noop("The file has more than %(limit)s answers. Split it."), limit=MAX_ANSWERS
        )


def check_tags(documents: Iterable[bytes]) -> None:
    if sum(xml.count(b"<") + xml.count(b"&lt;") for xml in documents) > MAX_TAGS:
        raise FormatError(gettext_noop("The XML has more than %(limit)s tags. Split it."), limit=MAX_TAGS)


def too_many_cells() -> FormatError:
    return FormatError(
        gettext_noop(
            "The table has more than %(rows)s rows, %(columns)s columns or %(cells)s cells. Split it."
        ),
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
        cells=MAX_CELLS,
    )


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise FormatError(DAMAGED) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise FormatError(
            gettext_noop("The file unpacks to more than %(limit)s MB. Split it."),
            limit=MAX_UNPACKED_BYTES // MEGABYTE,
        )
    return archive


def unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    check_size(member.file_size)
    # Only these two methods stop at the size asked for, whatever the archive claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(DAMAGED)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except ZIP_ERRORS:
        raise FormatError(DAMAGED) from None
