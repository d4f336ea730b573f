"""Files that the grade imports of Canvas and Moodle accept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from .contents import Person
from .table import Cell, write_text

# Canvas takes a column with such a header for one of its totals, and passes over it.
_CANVAS_TOTAL = re.compile(r"(Final|Current|Override) (?=Score|Grade|Points|Status)")


@dataclass(frozen=True, slots=True)
class Grade:
    person: Person
    points: Decimal | None = None
    excused: bool = False
    feedback: str = ""


def canvas_grades(title: str, points: Decimal, grades: Sequence[Grade]) -> bytes:
    """An empty cell would erase a grade in Canvas, so a student with none is left out."""
    lines: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", _CANVAS_TOTAL.sub(r"\1-", title)],
        ["    Points Possible", "", "", "", "", f"{points:.2f}"],
    ]
    for grade in grades:
        if grade.excused or grade.points is not None:
            person, cell = grade.person, "EX" if grade.excused else f"{grade.points:.2f}"
            login = person.login or person.email
            lines.append([person.name, person.lms_id, person.student_number, login, person.section, cell])
    return write_text(lines).encode()


def moodle_grades(title: str, grades: Sequence[Grade]) -> bytes:
    """Moodle has no word for excused, and one student whom it cannot find stops its whole import."""
    lines: list[list[Cell]] = [["Email address", "ID number", title, f"{title} (Feedback)"]]
    for grade in grades:
        if grade.person.email or grade.person.student_number:
            cell = "-" if grade.excused or grade.points is None else f"{grade.points:.2f}"
            lines.append([grade.person.email, grade.person.student_number, cell, grade.feedback])
    return write_text(lines).encode()
