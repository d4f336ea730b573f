"""A course that is already linked to the test platform, and the worker's part in keeping it in step."""

from django.utils import timezone

from courses.models import Assignment
from grading.lti import names
from grading.lti.roster.actions import request_sync
from grading.lti.roster.joining import tie
from grading.lti.tasks import platforms_with_work, work_for
from grading.lti.tool_keys import key_set
from grading.models import GradeSync, LmsCourse, LmsGrade, Platform, RosterSync


def register(lms, keys):
    tool = lms.add_tool(login_url="", redirect_uris=[], target_link_uri="", jwks=keys)
    return {
        "name": "Test LMS",
        "site_url": lms.url,
        "issuer": lms.issuer,
        "client_id": tool.client_id,
        "authorization_url": lms.authorise_url,
        "token_url": lms.token_url,
        "keys_url": lms.jwks_url,
    }


def link_course(lms, course):
    return LmsCourse.objects.create(
        course=course,
        platform=Platform.objects.create(**register(lms, key_set())),
        context_id=lms.course.id,
        roster_url=lms.course.roster_url,
        line_items_url=lms.course.line_items_url,
        grade_scopes=list(names.SCOPES),
    )


def link_person(lms, enrolment, role="Learner"):
    person = lms.course.enrol(enrolment.name, role, email=enrolment.email)
    tie(enrolment.course.lms_course, person.id, enrolment)
    return person


def link_assignment(lms, assignment, maximum=10):
    """Returns the LMS's grade column."""
    link = lms.course.add_link(assignment.title, maximum=maximum)
    url = link.line_item.url if maximum else ""
    assignment.course.lms_course.activities.create(
        assignment=assignment, resource_link_id=link.id, line_item_url=url
    )
    return link.line_item


def release(assignment):
    Assignment.objects.filter(pk=assignment.pk).update(released_at=timezone.now())
    assignment.refresh_from_db()


def work():
    """What is due, in this thread."""
    for platform_id in platforms_with_work():
        work_for(platform_id)


def work_later():
    """As if every wait had passed."""
    now = timezone.now()
    GradeSync.objects.update(due_at=now)
    RosterSync.objects.exclude(failure=[]).update(due_at=now)
    LmsGrade.objects.exclude(retry_at=None).update(retry_at=now)
    work()


def sync_roster(lms_course):
    request_sync(lms_course)
    work()
