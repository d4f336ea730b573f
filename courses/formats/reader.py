"""Read any file that an instructor brings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from . import limits
from .answer_rows import read_answer_rows
from .attempts import choose_attempts
from .contents import Contents, Layout
from .grids import decode
from .headers import ABOUT_QUESTION, IDENTITY, ColumnRole, role_of
from .layouts import recognise, roles_for
from .markup import parse_xml
from .messages import FormatError, gettext_noop, say
from .moodle_xml import read_moodle_xml
from .people import EMAIL
from .people_lists import read_list
from .qti import read_qti
from .question_rows import read_question_rows
from .rosters import read_people
from .student_rows import read_student_rows
from .table import Table, read_table

_XML = re.compile(r"\s*<(\?xml|quiz|questestinterop|!--|!DOCTYPE q)")
_QUIZ_FILE = re.compile(rb"questestinterop|<quiz [^<>]*canvas")  # its questions, or its settings
NOT_QUESTIONS = gettext_noop("This XML is neither a Moodle question bank nor QTI 1.2.")


def read(data: bytes) -> Contents:
    """What a file holds, with no correction made."""
    opened = open_file(data)
    return opened if isinstance(opened, Contents) else read_as(opened, *columns_of(opened))


def open_file(data: bytes, language: str = "en") -> Table | Contents:
    """A table, whose columns are still open to correction, or the contents of a question bank."""
    limits.check_size(len(data))
    if limits.is_zip(data):
        archive = limits.open_zip(data)
        if any(name.endswith("imsmanifest.xml") for name in archive.namelist()):
            names = [n for n in archive.namelist() if n.endswith((".xml", ".qti")) and "__MACOSX" not in n]
            # A course export has each quiz whole in a .qti file, and in part in a .xml file.
            files = (limits.unpack(archive, name) for name in sorted(names, key=lambda n: n.endswith(".qti")))
            documents = [file for file in files if _QUIZ_FILE.search(file[:2000])]
            if not any(b"questestinterop" in file[:2000] for file in documents):
                raise FormatError(gettext_noop("This course export holds no quiz in QTI 1.2."))
            limits.check_tags(documents)
            return read_qti([parse_xml(document) for document in documents], archive)
    elif _XML.match(decode(data[:200])):
        limits.check_tags([data])
        root = parse_xml(data)
        if root.tag not in ("quiz", "questestinterop"):
            raise FormatError(NOT_QUESTIONS)
        limits.check_questions(len(root))
        return read_moodle_xml(root, language) if root.tag == "quiz" else read_qti([root])
    table = read_table(data)
    return read_list(data) if _is_list_without_header(table) else table


def _is_list_without_header(table: Table) -> bool:
    is_known = any(
        role_of(header) in IDENTITY | ABOUT_QUESTION | {ColumnRole.TIME} for header in table.header
    )
    return not is_known and any(map(EMAIL.search, table.header))


def columns_of(table: Table, layout: Layout | None = None) -> tuple[Layout, list[ColumnRole]]:
    layout = layout or recognise(table)
    return layout, roles_for(layout, table)


def read_as(
    table: Table, layout: Layout, roles: Sequence[ColumnRole], first_attempt: bool = False
) -> Contents:
    contents = Contents(layout, table, list(roles))
    match layout:
        case Layout.ROSTER | Layout.CANVAS_GRADEBOOK:
            contents = read_people(contents)
        case Layout.QUESTION_ROWS:
            read_question_rows(contents)
        case _:
            (read_answer_rows if layout == Layout.ANSWER_ROWS else read_student_rows)(contents)
            _settle_the_unnamed(contents)
            choose_attempts(contents, first_attempt)
    limits.check_questions(len(contents.questions))
    contents.skipped.sort(key=lambda message: message.row or 0)
    return contents


def _settle_the_unnamed(contents: Contents) -> None:
    """A file with no names at all can still be marked. One unnamed row among the named belongs to no one."""
    attempts = contents.attempts
    if named := [attempt for attempt in attempts if attempt.person.label]:
        contents.attempts = named
        contents.skipped += [
            say(gettext_noop("There is no name, email or student number."), attempt.person.row)
            for attempt in attempts
            if not attempt.person.label
        ]
    elif attempts:
        contents.attempts = [
            replace(attempt, person=replace(attempt.person, name=f"#{number:03}"))
            for number, attempt in enumerate(attempts, 1)
        ]
        contents.notes.append(say(gettext_noop("The file names no one, so its students are numbered.")))
