"""Who in a file is already in the course."""

from dataclasses import dataclass, replace

from courses.actions.rosters import as_person
from courses.formats.contents import Contents, Layout, Person
from courses.formats.messages import FormatError, Message, gettext_noop
from courses.formats.people import Directory
from courses.models import Course, Enrolment

TOO_LONG = gettext_noop("“%(text)s” is longer than %(limit)s characters.")
_TYPED_BY_STUDENTS = (Layout.GOOGLE_FORMS, Layout.MICROSOFT_FORMS, Layout.STUDENT_ROWS)
_LENGTHS = {"name": 200, "email": 254, "student_number": 100, "section": 200, "lms_id": 100, "login": 254}


@dataclass(slots=True)
class PersonPlan:
    person: Person
    enrolment: Enrolment | None  # none for someone new
    is_changed: bool = False


def plan_people(course: Course, contents: Contents, skipped: list[Message]) -> dict[int, PersonPlan]:
    """A plan for each person who can be imported, by their place in the file's list."""
    enrolments, directory = list(course.enrolments.all()), Directory()
    for enrolment in enrolments:
        directory.add(as_person(enrolment))
    plans: dict[int, PersonPlan] = {}
    rows: dict[int | None, int] = {}
    for index, person in enumerate(contents.people):
        try:
            place = directory.find(person)
            known = enrolments[place] if place is not None and place < len(enrolments) else None
            _check(person, rows.get(place), known if contents.attempts else None)
            if known and contents.attempts:
                person = _as_answering(person, known, contents.layout)
            place = directory.merge(person)
        except FormatError as error:
            skipped.append(error.message)
            continue
        rows[place] = person.row
        after = directory.people[place]
        after = replace(after, section=person.section or after.section)
        plans[index] = PersonPlan(person, known, known is not None and after != as_person(known))
    return plans


def _as_answering(person: Person, known: Enrolment, layout: Layout) -> Person:
    """Only a roster moves someone to another section.

    An address lets its owner into an enrolment, so none is taken from beside a name or a number that a
    student typed: they could be a classmate's.
    """
    email = person.email if known.email or layout not in _TYPED_BY_STUDENTS else ""
    return replace(person, email=email, section="" if known.section else person.section)


def _check(person: Person, earlier_row: int | None, answering: Enrolment | None) -> None:
    for name, limit in _LENGTHS.items():
        if len(getattr(person, name)) > limit:
            raise FormatError(TOO_LONG, person.row, text=getattr(person, name), limit=limit)
    if earlier_row is not None:
        template = gettext_noop("%(name)s is already in row %(first)s.")
        raise FormatError(template, person.row, name=person.label, first=earlier_row)
    if answering and not answering.is_student:
        raise FormatError(gettext_noop("%(name)s is on the course’s staff."), person.row, name=person.label)
