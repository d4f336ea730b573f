"""Read any file that an instructor brings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from . import limits
from .answer_rows import read_answer_rows
from .attempts import choose_attempts, tell_namesakes_apart
from .contents import CANVAS_REPORTS, MOODLE_REPORTS, Contents, Layout
from .grids import is_web_page, opening
from .headers import ABOUT_QUESTION, IDENTITY, ColumnRole, role_of
from .layouts import recognise, roles_for
from .markup import parse_xml
from .messages import FormatError, gettext_noop, say
from .moodle_grades import read_moodle_grades
from .moodle_xml import read_moodle_xml
from .people import EMAIL
from .people_lists import read_list
from .qti import read_qti
from .question_rows import read_question_rows
from .rosters import read_people
from .student_rows import read_student_rows
from .table import Table, read_table

_XML = re.compile(rb"<(\?xml|quiz|questestinterop|!--|!DOCTYPE q)")
_QUIZ_FILE = re.compile(rb"questestinterop|<quiz [^<>]*canvas")  # its questions, or its settings
NOT_QUESTIONS = gettext_noop("This XML is neither a Moodle question bank nor QTI 1.2.")


def read(data: bytes, language: str = "en") -> Contents:
    """What a file holds, with no correction made."""
    opened = open_file(data, language)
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
    elif _XML.match(opening(data)) and not is_web_page(data):
        limits.check_tags([data])
        root = parse_xml(data)
        if root.tag not in ("quiz", "questestinterop"):
            raise FormatError(NOT_QUESTIONS)
        limits.check_questions(len(root))
        return read_moodle_xml(root, language) if root.tag == "quiz" else read_qti([root])
    table = read_table(data, language)
    return read_list(data, language=language) if _is_list_without_header(table) else table


def _is_list_without_header(table: Table) -> bool:
    is_known = any(
        role_of(header) in IDENTITY | ABOUT_QUESTION | {ColumnRole.TIME} for header in table.header
    )
    return not is_known and any(map(EMAIL.search, table.header))


def columns_of(table: Table, layout: Layout | None = None) -> tuple[Layout, list[ColumnRole]]:
    layout = layout or recognise(table)
    return layout, roles_for(layout, table)


def read_as(
    table: Table,
    layout: Layout,
    roles: Sequence[ColumnRole],
    first_attempt: bool = False,
    splits_namesakes: bool = True,
) -> Contents:
    contents = Contents(layout, table, list(roles), notes=list(table.notes))
    for row in table.above:
        template = gettext_noop("“%(text)s” is above the header.")
        contents.skipped.append(say(template, row.number, text=" ".join(row.cells)))
    match layout:
        case Layout.UNKNOWN:
            raise FormatError(
                gettext_noop(
                    "This does not look like a table of answers, questions or people. "
                    "If it is one, choose what the file holds."
                )
            )
        case Layout.ROSTER | Layout.CANVAS_GRADEBOOK:
            contents = read_people(contents)
        case Layout.QUESTION_ROWS:
            read_question_rows(contents)
        case Layout.ANSWER_ROWS:
            read_answer_rows(contents, splits_namesakes)
        case Layout.MOODLE_GRADES:
            read_moodle_grades(contents)
        case _:
            read_student_rows(contents)
    if contents.attempts:
        _settle_the_unnamed(contents)
        tell_namesakes_apart(contents, splits_namesakes)
        choose_attempts(contents, first_attempt)
    if layout in MOODLE_REPORTS + CANVAS_REPORTS and (maximum := _lms_maximum(contents)):
        contents.lms_maxima[""] = maximum
    limits.check_questions(len(contents.questions))
    contents.skipped.sort(key=lambda message: message.row or 0)
    return contents


def _lms_maximum(contents: Contents) -> Decimal | None:
    """Canvas Classic does not state it, but a quiz there is out of the questions that one student gets."""
    if contents.layout != Layout.CANVAS_CLASSIC:
        return contents.max_total
    papers = ([answer.question.points or 0 for answer in each.answers] for each in contents.attempts)
    return Decimal(max(map(sum, papers), default=0))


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
    else:
        contents.is_anonymous = True
        contents.attempts = [
            replace(attempt, person=replace(attempt.person, name=f"#{number:03}"))
            for number, attempt in enumerate(attempts, 1)
        ]
        contents.notes.append(say(gettext_noop("The file names no one, so its students are numbered.")))
