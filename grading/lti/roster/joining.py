"""Who someone from the LMS is in a course. Launches and the roster both ask here. No account is touched."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from courses.formats.contents import Person
from courses.models import Enrolment
from courses.people.actions.enrolments import lock_people, restore
from courses.people.actions.rosters import as_person, enrol_people
from grading.lti.roster.matching import EnrolmentIndex
from grading.lti.roster.members import LmsPerson
from grading.lti.syncing import request_grades, request_roster
from grading.models import LmsCourse, LmsMember

Change, MemberStatus = LmsMember.Change, LmsMember.MemberStatus


@transaction.atomic
def enrolment_for(lms_course: LmsCourse, member: LmsPerson) -> Enrolment | None:
    """Found or made, for a launch. None for someone with no role here, or whom the instructor must confirm.

    It may be one that an instructor has dropped.
    """
    if not member.role:
        return None
    lock_people(lms_course.course_id)
    stored = lms_course.members.filter(subject=member.subject).first()
    if lms_course.course.archived_at:
        return stored.enrolment if stored else None
    if not (stored and stored.enrolment):
        stored = stored or LmsMember(lms_course=lms_course, subject=member.subject)
        describe(stored, member)
        stored.save()
        place_newcomers(lms_course)
        request_grades(lms_course.course_id)
    elif stored.listing == MemberStatus.DROPPED:
        bring_back(stored)
        request_grades(lms_course.course_id)
    if stored.role != member.role:
        # Only the roster changes a role: a teacher who tries Moodle as a student launches as one.
        request_roster(lms_course)
    return Enrolment.objects.filter(lms_member=stored).first()


@transaction.atomic
def tie(lms_course: LmsCourse, subject: str, enrolment: Enrolment) -> None:
    """Record that this subject is this enrolment. The caller has proof, such as a sign-in to its account."""
    lock_people(lms_course.course_id)
    if lms_course.members.filter(subject=subject, enrolment=enrolment).exists():
        return
    lms_course.members.filter(enrolment=enrolment).delete()
    lms_course.members.update_or_create(subject=subject, defaults={"enrolment": enrolment})
    request_grades(lms_course.course_id)


def describe(stored: LmsMember, member: LmsPerson) -> None:
    stored.name, stored.email, stored.student_number = member.name, member.email, member.student_number
    stored.role = member.role or ""


def note(member: LmsMember, change: str) -> None:
    member.change, member.changed_at = change, timezone.now()


def bring_back(member: LmsMember) -> None:
    if member.listing == MemberStatus.DROPPED and member.enrolment and member.enrolment.dropped_at:
        restore(member.enrolment)
        note(member, Change.RESTORED)
    member.listing = MemberStatus.LISTED
    member.save()


def place_newcomers(lms_course: LmsCourse) -> None:
    """Of those with no place yet, join the sure and add the new. The others wait for the instructor."""
    newcomers = list(lms_course.members.filter(enrolment=None))
    if not newcomers:
        return
    index = EnrolmentIndex(lms_course)
    matches = index.match(newcomers)
    places: list[tuple[LmsMember, Enrolment | None]] = []
    for member in newcomers:
        match = matches[member.subject]
        if match.is_sure:
            places.append((member, match.candidates[0]))
        elif not match.candidates:
            places.append((member, None))
    place(lms_course, places, index)


def place(
    lms_course: LmsCourse, places: list[tuple[LmsMember, Enrolment | None]], index: EnrolmentIndex
) -> None:
    """Give each member this enrolment, or a new one. The caller holds `lock_people`."""
    if not places:
        return
    people = [(completed(enrolment, member, index), enrolment) for member, enrolment in places]
    for (member, known), enrolment in zip(places, enrol_people(lms_course.course, people), strict=True):
        member.enrolment = enrolment
        note(member, Change.JOINED if known else Change.ADDED)
    save_members([member for member, _known in places])


def completed(enrolment: Enrolment | None, member: LmsMember, index: EnrolmentIndex) -> Person:
    """The LMS fills what is blank here, but never with an address or a number that is someone else's."""
    person = as_person(enrolment) if enrolment else Person(role=member.role)
    for field in ("email", "student_number"):
        if not getattr(person, field) and not index.is_used(field, value := getattr(member, field)):
            person = replace(person, **{field: value})
    if person.name in ("", member.subject):
        person = replace(person, name=member.name or person.email or person.student_number or member.label)
    return person


def save_members(members: list[LmsMember]) -> None:
    fields = ["enrolment", "name", "email", "student_number", "role", "listing", "change", "changed_at"]
    LmsMember.objects.bulk_create(members, update_conflicts=True, unique_fields=["id"], update_fields=fields)
