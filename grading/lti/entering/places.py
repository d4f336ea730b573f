"""Whether the person of a launch has a place in the linked course."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from courses.access import STAFF, Request
from courses.models import Enrolment, Role
from grading.lti.entering.sessions import prove_account
from grading.lti.launches.launch import Launch
from grading.lti.roster.joining import enrolment_for, tie
from grading.models import LmsCourse


def place_of(request: Request, launch: Launch, link: LmsCourse) -> Enrolment | HttpResponse:
    unconfirmed = _("Your instructor must first confirm who you are, in Shortmark. Tell them.")
    place = enrolment_for(link, launch.member)
    if not place:
        if link.course.archived_at:
            raise launch.refusal(_("This course is archived, so nothing in it can change."))
        if launch.is_deep_linking:
            raise launch.refusal(unconfirmed)
        # They may be someone who is listed already. A sign-in settles that without the instructor.
        if question := prove_account(request, launch, link.course.enrolments.all(), unconfirmed):
            return question
        place = link.course.enrolments.get(user=request.user)
        tie(link, launch.subject, place)
    if place.dropped_at:
        raise launch.refusal(_("You are no longer in this course in Shortmark. Ask your instructor."))
    if launch.member.role == Role.STUDENT and not place.is_student and _was_staff(link, launch.subject):
        raise launch.refusal(
            _(
                "Your LMS now says that you are a student, but you are on the staff here. "
                "Switch back to your own role, or try again in a minute. "
                "If that does not help, ask an instructor to change your role in Shortmark."
            )
        )
    return place


def _was_staff(link: LmsCourse, subject: str) -> bool:
    """In the LMS's last word. Staff whom it has always called learners were given their role here."""
    return link.members.filter(subject=subject, role__in=STAFF).exists()
