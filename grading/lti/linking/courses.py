"""Linking a course of the LMS to one here: a new one, a copy, or one that the instructor teaches."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from courses.assignments.actions.copies import copy_course
from courses.models import Course, Enrolment, Role
from courses.people.actions.enrolments import lock_people
from grading.lti.launches.identities import accounts_of, give_account
from grading.lti.launches.launch import Launch
from grading.lti.roster.actions import request_sync
from grading.lti.roster.joining import tie
from grading.models import LmsCourse


def taught_places(launch: Launch) -> QuerySet[Enrolment]:
    """Where this person has proved that they teach.

    The LMS's word is enough for its own courses, and for an account that has no other way in.
    """
    accounts = accounts_of(launch).filter(is_active=True)
    only_from_lms = [each.pk for each in accounts if not (each.has_usable_password() or each.email)]
    proved = Q(user__in=[launch.proved_user_id or 0, *only_from_lms])
    places = Enrolment.objects.active().filter(
        user__in=accounts, role=Role.INSTRUCTOR, course__is_sample=False
    )
    return places.filter(proved | Q(course__lms_course__platform=launch.platform))


def copyable_courses(launch: Launch) -> QuerySet[Course]:
    return Course.objects.filter(pk__in=taught_places(launch).values("course")).order_by("-pk")


def linkable_courses(launch: Launch) -> QuerySet[Course]:
    """Those with no link, and the one that had this course's before the tool was installed again."""
    reinstalled = Q(lms_course__platform=launch.platform, lms_course__context_id=launch.context_id)
    return copyable_courses(launch).filter(Q(lms_course=None) | reinstalled, archived_at=None)


@transaction.atomic
def link_new_course(launch: Launch, course: Course) -> None:
    course.save()
    member = launch.member
    place = course.enrolments.create(
        role=Role.INSTRUCTOR, name=member.name or launch.subject, email=member.email
    )
    give_account(launch, place)
    _link(launch, place)


@transaction.atomic
def link_copy(launch: Launch, source: Course) -> None:
    instructor = taught_places(launch).filter(course=source)[0]
    copy = copy_course(source, launch.course_title or source.title, "", instructor)
    _link(launch, copy.enrolments.get())


@transaction.atomic
def link_existing(launch: Launch, course: Course) -> None:
    lock_people(course.pk)
    if not linkable_courses(launch).contains(course):
        raise ValidationError(_("Someone has linked this course meanwhile."))
    _link(launch, taught_places(launch).filter(course=course)[0])


def _link(launch: Launch, instructor: Enrolment) -> None:
    source = {
        "platform": launch.platform,
        "deployment_id": launch.deployment_id,
        "context_id": launch.context_id,
    }
    try:
        link, _is_new = LmsCourse.objects.update_or_create(
            course=instructor.course, defaults=source | launch.course_details
        )
    except IntegrityError:
        raise ValidationError(_("Someone has linked this course meanwhile.")) from None
    tie(link, launch.subject, instructor)
    request_sync(link)


def refresh_link(launch: Launch, link: LmsCourse) -> None:
    """Writes nothing unless the LMS tells something new."""
    news = {name: value for name, value in launch.course_details.items() if value != getattr(link, name)}
    if news:
        launch.lms_courses.update(**news)
        link.refresh_from_db(fields=list(news))
    if "roster_url" in news:
        request_sync(link)
