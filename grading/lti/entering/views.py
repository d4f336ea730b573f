"""The one address to which each page on the way sends its answer."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courses.access import Request
from courses.models import Assignment, Enrolment, Role
from grading.lti.addresses import ToolAddresses
from grading.lti.entering.choosing import choose_assignment, choose_course
from grading.lti.entering.places import place_of
from grading.lti.entering.sessions import sign_in
from grading.lti.entering.steps import ask
from grading.lti.launches.identities import accounts_of
from grading.lti.launches.launch import Launch
from grading.lti.launches.refusals import LaunchRefused, launch_view
from grading.lti.linking.activities import assignment_of, link_activity
from grading.lti.linking.courses import refresh_link
from grading.lti.linking.deep_links import deep_link_reply
from grading.models import LmsCourse
from grading.models.lti import origin_of


@launch_view
@require_POST
def enter(request: Request) -> HttpResponse:
    # Otherwise another site could send a launch of its own through someone else's browser.
    own_origins = (origin_of(request.build_absolute_uri()), origin_of(ToolAddresses.of(request).launch))
    if request.headers.get("Origin") not in own_origins:
        raise LaunchRefused(
            None, _("This launch did not begin here. Open the activity in your LMS, with LTI 1.3.")
        )
    launch = Launch.held_by(request.POST.get("launch", ""))
    if accounts_of(launch).filter(is_active=False).exists():
        raise launch.refusal(_("This account is deactivated. Ask an admin."))
    if not launch.member.role:
        raise launch.refusal(_("Your role in the LMS course is not student, assistant or instructor."))
    link = launch.lms_courses.select_related("course").first()
    if not link and launch.member.role != Role.INSTRUCTOR:
        raise launch.refusal(
            _("This course is not set up in Shortmark yet. Your instructor must open it first.")
        )
    chosen = link or choose_course(request, launch)
    if isinstance(chosen, HttpResponse):
        return chosen
    refresh_link(launch, chosen)
    place = place_of(request, launch, chosen)
    if isinstance(place, HttpResponse):
        return place
    go_on = _deep_link if launch.is_deep_linking else _open_activity
    return go_on(request, launch, chosen, place)


def _deep_link(request: Request, launch: Launch, link: LmsCourse, place: Enrolment) -> HttpResponse:
    if link.course.archived_at:
        raise launch.refusal(_("This course is archived, so nothing in it can change."))
    if not place.is_instructor or launch.member.role != Role.INSTRUCTOR:
        raise launch.refusal(_("Only an instructor of this course can choose an assignment."))
    chosen = choose_assignment(request, launch, link.course)
    if isinstance(chosen, HttpResponse):
        return chosen
    reply = deep_link_reply(launch, link, chosen, ToolAddresses.of(request).launch)
    launch.finish()
    return ask(request, launch, "deep_link", {"reply": reply})


def _open_activity(request: Request, launch: Launch, link: LmsCourse, place: Enrolment) -> HttpResponse:
    if question := sign_in(request, launch, place):
        return question
    assignment = assignment_of(launch, link)
    # A link with neither, such as one in a menu, is to the course.
    wants_assignment = launch.activity_key or launch.line_item_url
    if wants_assignment and not assignment and place.is_instructor and not link.course.archived_at:
        chosen = choose_assignment(request, launch, link.course)
        if isinstance(chosen, HttpResponse):
            return chosen
        link_activity(launch, link, assignment := chosen)
    launch.finish()
    if assignment:
        return redirect(_page_of(launch, assignment, place))
    if launch.activity_key:
        raise launch.refusal(
            _("This activity’s assignment was deleted, or the course is a copy. Tell your instructor.")
        )
    return redirect("course", link.course_id)


def _page_of(launch: Launch, assignment: Assignment, place: Enrolment) -> str:
    if not place.is_student:
        return reverse("assignment", args=[assignment.pk])
    if not (assignment.opens_at or assignment.released_at):
        raise launch.refusal(_("Your instructor has not opened this assignment yet."))
    return reverse("answer_assignment", args=[assignment.pk])
