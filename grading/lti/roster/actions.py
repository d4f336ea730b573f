"""What the LMS's roster, and the instructor's answers about it, do to a course's people."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.models import Enrolment
from courses.people.actions.enrolments import DETAILS, drop, edit_enrolment, lock_people
from courses.people.actions.rosters import enrol_people
from grading.lti.roster import joining
from grading.lti.roster.joining import Change, MemberStatus, note
from grading.lti.roster.matching import EnrolmentIndex
from grading.lti.roster.members import LmsPerson
from grading.lti.syncing import request_grades, retry_now
from grading.models import LmsCourse, LmsMember, RosterSync

NEW = "new"
FEW_LEAVERS = 5


def request_sync(lms_course: LmsCourse) -> None:
    RosterSync.objects.get_or_create(lms_course=lms_course)
    retry_now(RosterSync.objects.filter(lms_course=lms_course))


@transaction.atomic
def apply_roster(lms_course: LmsCourse, listed: Mapping[str, LmsPerson]) -> None:
    """`listed` is the whole roster, by subject. Only what changed in the LMS changes here, so an
    instructor's own edits, drops and restorings stand.
    """
    lock_people(lms_course.course_id)
    stored = {each.subject: each for each in lms_course.members.select_related("enrolment")}
    listed_before = [each for each in stored.values() if each.listing == MemberStatus.LISTED]
    leavers = [each for each in listed_before if each.subject not in listed]
    _follow_details(lms_course, [(stored[each], listed[each]) for each in listed if each in stored])
    arrivals = []
    for subject in listed.keys() - stored.keys():
        arrivals.append(LmsMember(lms_course=lms_course, subject=subject, listing=MemberStatus.LISTED))
        joining.describe(arrivals[-1], listed[subject])
    LmsMember.objects.bulk_create(arrivals)
    gone = lms_course.members.filter(pk__in=[each.pk for each in leavers])
    gone.update(listing=MemberStatus.LEFT)
    unplaced = [each.pk for each in stored.values() if not each.enrolment and each.subject not in listed]
    lms_course.members.filter(pk__in=unplaced).delete()
    joining.place_newcomers(lms_course)
    for member in stored.values():
        if member.enrolment and member.subject in listed:
            _follow_role(member, member.enrolment, listed[member.subject])
    # When most people go at once, the term has probably ended, and their results are still wanted.
    if len(leavers) <= max(FEW_LEAVERS, len(listed_before) // 2):
        _drop(gone)
    request_grades(lms_course.course_id)


def _follow_details(lms_course: LmsCourse, pairs: list[tuple[LmsMember, LmsPerson]]) -> None:
    changed = []
    for stored, member in pairs:
        if stored.listing != MemberStatus.LISTED:
            joining.bring_back(stored)
        was = LmsPerson(stored.subject, stored.name, stored.email, stored.student_number, member.role)
        if was != member or not stored.enrolment:
            changed.append((stored, member))
    if not changed:
        return
    index, people = EnrolmentIndex(lms_course), []
    for stored, member in changed:
        old_name, old_role = stored.name, stored.role
        joining.describe(stored, member)
        if stored.enrolment:
            stored.role = old_role  # which `_follow_role` compares
            person = joining.completed(stored.enrolment, stored, index)
            if member.name and person.name == old_name:
                person = replace(person, name=member.name)
            people.append((person, stored.enrolment))
    enrol_people(lms_course.course, people)
    joining.save_members([stored for stored, _member in changed])


def _follow_role(stored: LmsMember, enrolment: Enrolment, member: LmsPerson) -> None:
    """Moodle lists a non-editing teacher as a learner, so a role that merely differs from ours is left."""
    if not member.role or member.role == stored.role:
        return
    if stored.role and member.role != enrolment.role:
        try:
            edit_enrolment(enrolment, member.role, **{name: getattr(enrolment, name) for name in DETAILS})
            note(stored, Change.ROLE_CHANGED)
        except ValidationError:
            note(stored, Change.ROLE_KEPT)
    stored.role = member.role
    stored.save()


def leavers_of(lms_course: LmsCourse) -> QuerySet[LmsMember]:
    """Those whom the LMS no longer lists, and who are still in the course."""
    return lms_course.members.filter(listing=MemberStatus.LEFT, enrolment__dropped_at=None)


@transaction.atomic
def drop_students_who_left(lms_course: LmsCourse) -> None:
    lock_people(lms_course.course_id)
    _drop(leavers_of(lms_course).filter(enrolment__in=Enrolment.objects.students()))


def _drop(members: QuerySet[LmsMember]) -> None:
    for member in members.filter(enrolment__dropped_at=None).select_related("enrolment"):
        assert member.enrolment
        with suppress(ValidationError):  # the last instructor stays, and the page says so
            drop(member.enrolment)
            member.listing = MemberStatus.DROPPED
            note(member, Change.DROPPED)
            member.save()


@transaction.atomic
def settle(lms_course: LmsCourse, answers: Mapping[int, str]) -> None:
    """The instructor's answers, by member: the id of one of their candidates, or `NEW`."""
    lock_people(lms_course.course_id)
    members = list(lms_course.members.filter(enrolment=None, pk__in=answers))
    index = EnrolmentIndex(lms_course)
    matches = index.match(members)
    places: list[tuple[LmsMember, Enrolment | None]] = []
    chosen: set[Enrolment] = set()
    for member in members:
        candidates = {str(each.pk): each for each in matches[member.subject].candidates}
        if answers[member.pk] == NEW:
            places.append((member, None))
        elif enrolment := candidates.get(answers[member.pk]):
            if enrolment in chosen:
                raise ValidationError(
                    _("Two people cannot both be %(name)s. Nothing was saved.") % {"name": enrolment.label}
                )
            chosen.add(enrolment)
            places.append((member, enrolment))
    # Whoever had one of these places waits for the instructor in their turn.
    lms_course.members.filter(enrolment__in=chosen).exclude(listing=MemberStatus.LISTED).delete()
    lms_course.members.filter(enrolment__in=chosen).update(enrolment=None, change="", changed_at=None)
    joining.place(lms_course, places, index)
