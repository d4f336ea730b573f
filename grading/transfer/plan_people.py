"""What an import does with each person, and who in a file of answers is already in the course."""

from dataclasses import dataclass, replace

from courses.formats.contents import Contents, Layout, Person
from courses.formats.messages import FormatError, Message, gettext_noop
from courses.formats.people import ALREADY_LISTED, Directory, name_key
from courses.models import Course, Enrolment
from courses.people.actions.rosters import as_person

TOO_LONG = gettext_noop("“%(text)s” is longer than %(limit)s characters.")
_TYPED_BY_STUDENTS = (Layout.GOOGLE_FORMS, Layout.MICROSOFT_FORMS, Layout.STUDENT_ROWS)
_LENGTHS = {"name": 200, "email": 254, "student_number": 100, "section": 200, "lms_id": 100, "login": 254}


@dataclass(slots=True)
class PersonPlan:
    person: Person  # as the file has them
    enrolment: Enrolment | None  # none for someone new
    stored: Person  # as the course will have them
    key: str = ""
    candidate: Enrolment | None = None  # who they may be, where the instructor can say yes or no

    @property
    def is_changed(self) -> bool:
        return self.enrolment is not None and self.stored != as_person(self.enrolment)

    @property
    def needs_a_look(self) -> bool:
        if self.enrolment is None:
            return self.candidate is not None
        return self.is_changed or bool(self.unused_details())

    def unused_details(self) -> dict[str, str]:
        """What the file says that will not be stored."""
        found = {
            name: text
            for name in _LENGTHS
            if (text := getattr(self.person, name)) != getattr(self.stored, name)
        }
        if name_key(self.person.name) == name_key(self.stored.name):
            found.pop("name", None)
        return {name: text for name, text in found.items() if text}


def plan_people(course: Course, contents: Contents, skipped: list[Message]) -> dict[int, PersonPlan]:
    """A plan for each person whose answers can be imported, by their place in the file's list."""
    enrolments, directory = list(course.enrolments.all()), Directory()
    students = {name_key(each.name) for each in enrolments if each.is_student}
    for enrolment in enrolments:
        person = as_person(enrolment)
        # An answer under a name that a student shares with the staff is the student's.
        yields_name = not enrolment.is_student and name_key(person.name) in students
        directory.add(replace(person, name="") if yields_name else person)
    plans: dict[int, PersonPlan] = {}
    rows: dict[int | None, int] = {}
    for index, person in enumerate(contents.people):
        try:
            place = directory.find(person)
            known = enrolments[place] if place is not None and place < len(enrolments) else None
            _check(person, rows.get(place), known)
            place = directory.merge(_as_answering(person, known, contents.layout) if known else person)
        except FormatError as error:
            skipped.append(error.message)
            continue
        rows[place] = person.row
        plans[index] = PersonPlan(person, known, directory.people[place])
    return plans


def _as_answering(person: Person, known: Enrolment, layout: Layout) -> Person:
    """An address lets its owner into an enrolment, so none is taken from beside a name or a number that a
    student typed: they could be a classmate's.
    """
    return person if known.email or layout not in _TYPED_BY_STUDENTS else replace(person, email="")


def check_lengths(person: Person) -> None:
    for name, limit in _LENGTHS.items():
        if len(getattr(person, name)) > limit:
            raise FormatError(TOO_LONG, person.row, text=getattr(person, name), limit=limit)


def _check(person: Person, earlier_row: int | None, known: Enrolment | None) -> None:
    check_lengths(person)
    if earlier_row is not None:
        raise FormatError(ALREADY_LISTED, person.row, name=person.label, first=earlier_row)
    if known and not known.is_student:
        raise FormatError(gettext_noop("%(name)s is on the course’s staff."), person.row, name=person.label)
