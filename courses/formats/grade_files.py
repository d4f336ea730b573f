"""Files that the grade imports of Canvas and Moodle accept. In both, an empty cell erases what is there."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from .cells import guarded
from .contents import Person
from .table import Cell, Table, write_text

# Canvas takes a column with such a header for one of its totals, and passes over it.
_CANVAS_TOTAL = re.compile(r"(Final|Current|Override) (?=Score|Grade|Points|Status)")
# The details of a person by which Moodle can find them, with its own words for each.
MOODLE_IDENTIFIERS = {"email": "Email address", "student_number": "ID number", "login": "Username"}
_WORD_JOINER = "\u2060"


@dataclass(frozen=True, slots=True)
class Grade:
    person: Person
    points: Decimal | None = None
    excused: bool = False
    feedback: str = ""


def canvas_title(title: str) -> str:
    """The header of the column of grades, exactly as it is written."""
    return _as_text(_CANVAS_TOTAL.sub(r"\1-", title))


def canvas_grades(title: str, points: Decimal, grades: Iterable[Grade]) -> bytes:
    lines: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", canvas_title(title)],
        ["    Points Possible", "", "", "", "", f"{points:.2f}"],
    ]
    for grade in grades:
        if grade.excused or grade.points is not None:
            person, cell = grade.person, "EX" if grade.excused else f"{grade.points:.2f}"
            login = person.login or person.email
            lines.append([person.name, person.lms_id, person.student_number, login, person.section, cell])
    return write_text(lines).encode()


def moodle_identifier(person: Person, detail: str) -> str:
    """Empty if the person has none, or one that a file could hold only after an apostrophe."""
    identifier: str = getattr(person, detail).strip()
    return identifier if guarded(identifier) == identifier else ""


def moodle_grades(title: str, grades: Iterable[Grade], detail: str) -> bytes:
    """With no column for feedback, so Moodle keeps what it has."""
    rows = ([identifier, points] for identifier, points, _ in _for_moodle(grades, detail))
    return write_text([[MOODLE_IDENTIFIERS[detail], _as_text(title)], *rows]).encode()


def moodle_feedback(title: str, grades: Iterable[Grade], detail: str) -> bytes:
    """Only the students who have feedback, each with their grade again."""
    header = [MOODLE_IDENTIFIERS[detail], _as_text(title), _as_text(f"{title} (Feedback)")]
    rows = (
        [identifier, points, _as_text(_as_html(feedback))]
        for identifier, points, feedback in _for_moodle(grades, detail)
        if feedback.strip()
    )
    return write_text([header, *rows]).encode()


def is_moodle_grade_file(table: Table) -> bool:
    """One of the two above, which would pass for the answers to one question."""
    match table.header:
        case [identifier, title, *rest] if identifier in MOODLE_IDENTIFIERS.values() and "?" not in title:
            has_grades = all(re.fullmatch(r"\d+\.\d\d", row.cells[1]) for row in table.rows)
            return has_grades and rest in ([], [f"{title} (Feedback)"])
    return False


def _for_moodle(grades: Iterable[Grade], detail: str) -> Iterable[tuple[str, str, str]]:
    """Moodle has no word for excused, and one blank identifier stops its whole import."""
    for grade in grades:
        identifier = moodle_identifier(grade.person, detail)
        if identifier and grade.points is not None:
            yield identifier, f"{grade.points:.2f}", grade.feedback


def _as_html(text: str) -> str:
    """Moodle shows feedback as HTML, and its reader of CSV takes a backslash before a quote for an escape."""
    return html.escape(text, quote=False).replace("\\", "&#92;")


def _as_text(text: str) -> str:
    """An LMS would keep the usual apostrophe. An invisible first character stops a formula just as well."""
    return text if guarded(text) == text else _WORD_JOINER + text
