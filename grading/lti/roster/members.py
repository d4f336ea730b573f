"""What an LMS says about a person, in a launch or on its roster."""

import re
from dataclasses import dataclass
from typing import Any, Self

from courses.formats.people import EMAIL
from courses.models import Role
from grading.lti.names import CLAIM

# A role in the course, with any sub-role. Roles in the institution or the system do not match.
_COURSE_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)?(\w+)(?:[#/](\w+))?"
)
_ASSISTING = ("TeachingAssistant", "Grader")


def role_of(roles: object) -> Role | None:
    """None for observers, designers and the like."""
    found = set()
    for text in roles if isinstance(roles, list) else []:
        if not (match := _COURSE_ROLE.fullmatch(str(text).strip())):
            continue
        principal, sub_role = match.groups("")
        if principal == "Learner":
            found.add(Role.STUDENT)
        elif principal == "TeachingAssistant":
            found.add(Role.ASSISTANT)
        elif principal == "Instructor":
            found.add(Role.ASSISTANT if sub_role.startswith(_ASSISTING) else Role.INSTRUCTOR)
    # An assistant comes with the principal role, Instructor, beside the sub-role.
    return next((role for role in (Role.ASSISTANT, Role.INSTRUCTOR, Role.STUDENT) if role in found), None)


@dataclass(frozen=True)
class LmsPerson:
    """Only the subject and the role are the LMS's own word: a person can often edit the rest."""

    subject: str
    name: str = ""
    email: str = ""
    student_number: str = ""
    role: Role | None = None

    @classmethod
    def from_claims(cls, claims: dict[str, Any]) -> Self:
        records = claims.get(CLAIM + "lis")
        number = records.get("person_sourcedid") if isinstance(records, dict) else None
        return cls._read(claims["sub"], claims, number, claims.get(CLAIM + "roles"))

    @classmethod
    def from_roster(cls, entry: dict[str, Any]) -> Self:
        return cls._read(entry["user_id"], entry, entry.get("lis_person_sourcedid"), entry.get("roles"))

    @classmethod
    def _read(cls, subject: object, details: dict[str, Any], number: object, roles: object) -> Self:
        parts = f"{_text(details.get('given_name'))} {_text(details.get('family_name'))}"
        name, email = _text(details.get("name")) or parts.strip(), _text(details.get("email")).lower()
        email = email if len(email) <= 254 and EMAIL.fullmatch(email) else ""
        # Canvas leaves a variable in place where it has no value for it.
        student_number = "" if _text(number).startswith("$") else _text(number)
        return cls(str(subject), name[:200], email, student_number[:100], role_of(roles))


def _text(value: object) -> str:
    text = str(value) if isinstance(value, str | int) else ""
    return " ".join(re.sub("[\0\ud800-\udfff]", "", text).split())
