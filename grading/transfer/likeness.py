"""How sure it is that someone on a roster is someone in the course."""

from enum import IntEnum

from courses.formats.contents import Person
from courses.formats.people import IDS, differing_ids, name_key
from courses.models import Enrolment, Role
from courses.models.people import sort_key


class Likeness(IntEnum):
    """The surest first. All but the last are taken for one person, unless the instructor says otherwise."""

    SAME_ID = 1
    SAME_ID_OTHER_NAME = 2
    SAME_NAME = 3
    SAME_NAME_OTHER_ADDRESS = 4
    UNLIKELY = 5


def keys_of(person: Person) -> list[tuple[str, str]]:
    """Two people can be alike only if they share one of these."""
    keys = [(name, getattr(person, name).casefold()) for name in IDS] + [("name", _plain(person.name))]
    return [key for key in keys if key[1]]


def likeness(listed: Person, known: Person, enrolment: Enrolment, shared: set[str]) -> Likeness:
    """`listed` has its role. `known` is the enrolment as a person. `shared` names their common keys."""
    differing = differing_ids(listed, known)
    names_agree = "name" in shared or not (listed.name and known.name)
    if "lms_id" in differing:
        return Likeness.UNLIKELY
    if shared & {"lms_id", "email"}:
        return Likeness.SAME_ID if names_agree else Likeness.SAME_ID_OTHER_NAME
    if shared - {"name"}:
        # Some schools number each class from 1, so a number needs the name to bear it out.
        if "name" in shared or (names_agree and not differing):
            return Likeness.SAME_ID
        shares_a_word = set(_plain(listed.name).split()) & set(_plain(known.name).split())
        return Likeness.SAME_ID_OTHER_NAME if shares_a_word and not differing else Likeness.UNLIKELY
    if _is_other_kind(listed, enrolment) or differing - {"email"}:
        return Likeness.UNLIKELY
    if not differing:
        return Likeness.SAME_NAME
    # An address with which someone has joined needs no correction.
    moves = listed.section and known.section and listed.section != known.section
    return Likeness.UNLIKELY if enrolment.user_id or moves else Likeness.SAME_NAME_OTHER_ADDRESS


def _is_other_kind(listed: Person, enrolment: Enrolment) -> bool:
    """A name alone never makes a student one of the staff, nor gives a student's place to their address."""
    if listed.role == Role.STUDENT:
        return not enrolment.is_student
    return enrolment.is_student and any(getattr(listed, name) for name in IDS)


def _plain(name: str) -> str:
    return sort_key(name_key(name))
