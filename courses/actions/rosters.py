"""Adding a list of people to a course, and no one twice."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.db import transaction

from courses.actions.addresses import attach_accounts
from courses.actions.enrolments import DETAILS, lock_people
from courses.formats.contents import Person
from courses.formats.messages import FormatError, gettext_noop
from courses.formats.people import Directory
from courses.models import Course, Enrolment, Role
from courses.models.people import sort_key

_LMS_IDS = ("lms_id", "login")


@dataclass
class Enrolled:
    enrolments: list[Enrolment] = field(default_factory=list)  # one for each person given, in their order
    added: list[Enrolment] = field(default_factory=list)


def as_person(enrolment: Enrolment) -> Person:
    ids = {name: enrolment.lms_ids.get(name, "") for name in _LMS_IDS}
    person = Person(**{name: getattr(enrolment, name) for name in DETAILS}, **ids)
    # Someone listed by an address or a number goes by it only until a list gives their name.
    is_unnamed = person.name in (person.email, person.student_number, *ids.values())
    return replace(person, name="") if is_unnamed else person


@transaction.atomic
def enrol_people(course: Course, people: Iterable[Person], role: str = Role.STUDENT) -> Enrolled:
    """Add whoever is new, in `role` unless the list gives one. Raises FormatError, and then adds no one.

    Someone already in the course keeps their role, stays dropped if dropped, and gains what was missing.
    """
    lock_people(course.pk)
    known, directory, result = list(course.enrolments.all()), Directory(), Enrolled()
    before = [as_person(enrolment) for enrolment in known]
    for person in before:
        directory.add(person)
    for person in people:
        _check_lengths(person)
        place = directory.merge(person)
        if place == len(known):
            known.append(Enrolment(course=course, role=person.role or role))
            result.added.append(known[place])
        _describe(known[place], directory.people[place], person.section)
        result.enrolments.append(known[place])
    changed = [now for now, then in zip(known, before, strict=False) if as_person(now) != then]
    Enrolment.objects.bulk_update(changed, [*DETAILS, "sort_name", "lms_ids"], batch_size=100)
    Enrolment.objects.bulk_create(result.added)
    attach_accounts(course.enrolments.all())
    return result


def _check_lengths(person: Person) -> None:
    for name in DETAILS:
        text, limit = getattr(person, name), Enrolment._meta.get_field(name).max_length  # type: ignore[union-attr]
        if limit and len(text) > limit:
            template = gettext_noop("“%(text)s” is longer than %(limit)s characters.")
            raise FormatError(template, person.row or None, text=text, limit=limit)


def _describe(enrolment: Enrolment, person: Person, new_section: str) -> None:
    enrolment.name = person.label[:200]
    enrolment.sort_name = sort_key(enrolment.name)
    enrolment.email = person.email.lower()
    enrolment.student_number = person.student_number
    enrolment.section = new_section or enrolment.section
    enrolment.lms_ids |= {name: value for name in _LMS_IDS if (value := getattr(person, name))}
