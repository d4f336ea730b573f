"""Who a row is about, and whether two rows are about the same person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from .cells import squeezed
from .contents import Person
from .headers import ColumnRole, is_summary, key
from .messages import FormatError, gettext_noop
from .table import Row

EMAIL = re.compile(r"[^\s@<>,;:()\"]{1,64}@[^\s@<>,;:()\".]{1,63}(\.[^\s@<>,;:()\".]{1,63}){1,9}")
IDS = ("lms_id", "email", "student_number", "login")  # the most trusted first
MAX_ALIKE = 50  # people with one name or id who are compared one by one
ALREADY_LISTED = gettext_noop("%(name)s is already in row %(first)s.")
AMBIGUOUS = gettext_noop("More than one person could be “%(name)s”. Add an email or a student number.")

_NO_VALUE = {"-", "anonymous", "anonyme", "anonym", "anonim"}
_ROLES = {
    "instructor": ("instructor", "teacher", "editingteacher", "enseignant", "pengajar", "dosen", "guru"),
    "assistant": ("assistant", "ta", "teachingassistant", "noneditingteacher", "asisten"),
    "student": ("student", "pupil", "etudiant", "eleve", "siswa", "mahasiswa"),
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words}


class Columns:
    """A table's columns by role. Where several have one role, the first filled cell counts."""

    def __init__(self, roles: Sequence[ColumnRole]) -> None:
        self._places: dict[ColumnRole, list[int]] = defaultdict(list)
        for column, role in enumerate(roles):
            self._places[role].append(column)

    def all(self, role: ColumnRole) -> list[int]:
        return self._places[role]

    def first(self, role: ColumnRole) -> int | None:
        return next(iter(self._places[role]), None)

    def text(self, row: Row, role: ColumnRole) -> str:
        for column in self._places[role]:
            text = squeezed(row.cells[column])
            if text and text.lower() not in _NO_VALUE:
                return text
        return ""

    def person(self, row: Row) -> Person:
        name, first, last, email, login, role = (
            self.text(row, each)
            for each in (
                ColumnRole.NAME,
                ColumnRole.FIRST_NAME,
                ColumnRole.LAST_NAME,
                ColumnRole.EMAIL,
                ColumnRole.LOGIN,
                ColumnRole.ROLE,
            )
        )
        if not (name and first in name and last in name):  # "Name" beside "First name" is the last name
            name = f"{first or name} {last or (name if first else '')}".strip()
        check_not_summary(name, row)
        email = email.removeprefix("mailto:").lower() or (login.lower() if EMAIL.fullmatch(login) else "")
        if email and not EMAIL.fullmatch(email):
            raise FormatError(gettext_noop("“%(text)s” is not an email address."), row.number, text=email)
        if role and key(role) not in _ROLE_OF:
            raise FormatError(
                gettext_noop("The role “%(text)s” is not student, assistant or instructor."),
                row.number,
                text=role,
            )
        number, section, lms_id = (
            self.text(row, each) for each in (ColumnRole.NUMBER, ColumnRole.SECTION, ColumnRole.LMS_ID)
        )
        return Person(name, email, number, section, lms_id, login, _ROLE_OF.get(key(role), ""), row.number)


def check_not_summary(name: str, row: Row) -> None:
    if is_summary(name):
        raise FormatError(gettext_noop("“%(name)s” sums up the other rows."), row.number, name=name)


def has_only_name(person: Person) -> bool:
    return not any(getattr(person, name) for name in IDS)


def namesake(person: Person, number: int) -> Person:
    """The second "Wei Zhang" is "Wei Zhang (2)", here and when the file comes again."""
    return replace(person, name=f"{person.name} ({number})") if number > 1 else person


def name_key(name: str) -> str:
    """The same for "Abernoth, Ilse" and "ilse abernoth"."""
    return " ".join(first_name_first(name).casefold().split())


def first_name_first(name: str) -> str:
    last, _, first = name.partition(",")
    return f"{first.strip()} {last.strip()}".strip()


def differing_ids(one: Person, other: Person) -> set[str]:
    return {name for name in IDS if _differ(getattr(one, name), getattr(other, name))}


def could_be_one(one: Person, other: Person) -> bool:
    """Two rows of one name on a roster are two people if an id, the section or the role differs."""
    return not (
        differing_ids(one, other) or _differ(one.section, other.section) or _differ(one.role, other.role)
    )


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one.casefold() != other.casefold()


class Directory:
    """People, found by an id that they share, or by name, unless a more trusted id says otherwise."""

    def __init__(self) -> None:
        self.people: list[Person] = []
        self._index: dict[tuple[str, str], dict[frozenset[str], set[int]]] = defaultdict(dict)

    def add(self, person: Person) -> int:
        self.people.append(person)
        for places in self._filed_under(person):
            places.add(len(self.people) - 1)
        return len(self.people) - 1

    def find(self, person: Person) -> int | None:
        """Raises FormatError rather than guess between two people."""
        for entry, trusted in _entries(person):
            # Whoever also has one of the more trusted ids has another value there, or was found by it.
            groups = [places for theirs, places in self._index.get(entry, {}).items() if not trusted & theirs]
            if sum(map(len, groups)) > 1:
                raise FormatError(AMBIGUOUS, person.row, name=person.label)
            for place in chain(*groups):
                return place
        return None

    def merge(self, person: Person) -> int:
        """The person's place, with whatever this row adds to what was known of them."""
        place = self.find(person)
        if place is None:
            return self.add(person)
        known = self.people[place]
        for places in self._filed_under(known):
            places.remove(place)
        if person.name and known.name in (getattr(known, name) for name in IDS):
            known = replace(known, name="")  # an id stood in for it
        news = {name: getattr(person, name) for name in (*IDS, "name", "section") if not getattr(known, name)}
        self.people[place] = replace(known, **news)
        for places in self._filed_under(self.people[place]):
            places.add(place)
        return place

    def _filed_under(self, person: Person) -> list[set[int]]:
        return [self._index[entry].setdefault(trusted, set()) for entry, trusted in _entries(person)]


def _entries(person: Person) -> Iterator[tuple[tuple[str, str], frozenset[str]]]:
    """Each id that the person has, then the name, with the more trusted ids that they also have."""
    trusted = frozenset[str]()
    for name in IDS:
        if value := getattr(person, name):
            yield (name, value.casefold()), trusted
            trusted |= {name}
    if person.name:
        yield ("name", name_key(person.name)), trusted
