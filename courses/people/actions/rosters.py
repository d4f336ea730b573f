"""Writing a list of people into a course."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from courses.accounts.addresses import attach_accounts
from courses.formats.contents import Person
from courses.models import Course, Enrolment, Invitation, Role
from courses.models.people import sort_key
from courses.people.actions.enrolments import DETAILS
from courses.people.actions.invitations import mail_invitations

_LMS_IDS = ("lms_id", "login")


def as_person(enrolment: Enrolment) -> Person:
    ids = {name: enrolment.lms_ids.get(name, "") for name in _LMS_IDS}
    person = Person(**{name: getattr(enrolment, name) for name in DETAILS}, **ids)
    # Someone listed by an address or a number goes by it only until a list gives their name.
    is_unnamed = person.name in (person.email, person.student_number, *ids.values())
    return replace(person, name="") if is_unnamed else person


@transaction.atomic
def enrol_people(
    course: Course, people: Iterable[tuple[Person, Enrolment | None]], invite: bool = False
) -> list[Enrolment]:
    """Store each person in their enrolment, or in a new one. The caller matched them under `lock_people`.

    Someone already in the course keeps their role, and stays dropped if dropped.
    `invite` emails those whose address is new to the course.
    """
    enrolments, added, changed, with_new_address = [], [], [], []
    changed_fields: set[str] = set()  # mostly one, and `bulk_update` takes long over each
    for person, enrolment in people:
        if enrolment is None:
            enrolment = Enrolment(course=course, role=person.role or Role.STUDENT)
            added.append(enrolment)
        elif as_person(enrolment) != person:
            changed.append(enrolment)
        if enrolment.email != person.email:
            with_new_address.append(enrolment)
        altered = _describe(enrolment, person)
        changed_fields |= altered if enrolment.pk else set()
        enrolments.append(enrolment)
    if changed_fields:
        Enrolment.objects.bulk_update(changed, sorted(changed_fields), batch_size=100)
    # An invitation that went to the old address stops working.
    readdressed = [each.pk for each in with_new_address if each.pk]
    Invitation.objects.filter(enrolment__in=readdressed).exclude(address="").delete()
    Enrolment.objects.bulk_create(added)
    attach_accounts(course.enrolments.all())
    if invite:
        mail_invitations(course, Enrolment.objects.filter(pk__in=[each.pk for each in with_new_address]))
    return enrolments


def _describe(enrolment: Enrolment, person: Person) -> set[str]:
    """Returns the fields that this altered."""
    lms_ids = {name: value for name in _LMS_IDS if (value := getattr(person, name))}
    values = {
        "name": person.label[:200],
        "sort_name": sort_key(person.label[:200]),
        "email": person.email,
        "student_number": person.student_number,
        "section": person.section,
        "lms_ids": enrolment.lms_ids | lms_ids,
    }
    altered = {name for name, value in values.items() if getattr(enrolment, name) != value}
    for name in altered:
        setattr(enrolment, name, values[name])
    return altered
