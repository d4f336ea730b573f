"""Whether the person of a launch has a place in the linked course."""

from django.utils.translation import gettext as _

from courses.models import Enrolment, Role
from grading.lti.launches.identities import accounts_of
from grading.lti.launches.launch import Launch
from grading.lti.roster.joining import enrolment_for, tie
from grading.models import LmsCourse


def place_of(launch: Launch, link: LmsCourse) -> Enrolment:
    if not link.members.filter(subject=launch.subject, enrolment__isnull=False).exists():
        # Their own account's place is surer than any match by address.
        for own in link.course.enrolments.filter(user__in=accounts_of(launch))[:1]:
            tie(link, launch.subject, own)
    place = enrolment_for(link, launch.member)
    if not place and link.course.archived_at:
        raise launch.refusal(_("This course is archived, so nothing in it can change."))
    if not place or (launch.member.role == Role.STUDENT and not place.is_student and not place.user_id):
        raise launch.refusal(_("Your instructor must first confirm who you are, in Shortmark. Tell them."))
    if place.dropped_at:
        raise launch.refusal(_("You are no longer in this course in Shortmark. Ask your instructor."))
    return place
