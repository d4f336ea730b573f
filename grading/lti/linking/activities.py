"""Which assignment an activity opens. It is always one of the linked course."""

from django.db import transaction

from courses.models import Assignment
from courses.people.actions.enrolments import lock_people
from grading.lti.launches.launch import Launch
from grading.lti.syncing import retry_now
from grading.models import EarlierQuestion, GradeSync, LmsActivity, LmsCourse
from grading.models.lti import new_token


def assignment_of(launch: Launch, link: LmsCourse) -> Assignment | None:
    """Also records what a first launch tells: the activity's id in the LMS, and its line item."""
    activities, key = link.activities.select_related("assignment"), launch.activity_key
    own = activities.filter(resource_link_id=launch.resource_link_id).first()
    if own and key in ("", own.key):
        if launch.line_item_url not in ("", own.line_item_url):
            link_activity(launch, link, own.assignment)
        return own.assignment
    if not key:
        return None
    chosen = activities.filter(key=key).first()
    assignment = chosen.assignment if chosen else _copy_of_original(link, key)
    if assignment:
        link_activity(launch, link, assignment)
    return assignment


def _copy_of_original(link: LmsCourse, key: str) -> Assignment | None:
    """Where the course was copied both in the LMS and here, the assignment's one copy."""
    questions = EarlierQuestion.objects.filter(earlier__assignment__lms_activities__key=key)
    copies = list(link.course.assignments.filter(pk__in=questions.values("question__assignment"))[:2])
    return copies[0] if len(copies) == 1 else None


@transaction.atomic
def link_activity(launch: Launch, link: LmsCourse, assignment: Assignment) -> None:
    lock_people(link.course_id)
    key = launch.activity_key
    own = link.activities.filter(resource_link_id=launch.resource_link_id).first()
    if own and not (own.assignment_id == assignment.pk and key in ("", own.key)):
        own.delete()  # the instructor has chosen another for it
        own = None
    own = own or link.activities.filter(assignment=assignment, key=key, resource_link_id="").first()
    own = own or LmsActivity(lms_course=link, assignment=assignment, key=key or new_token())
    own.resource_link_id = launch.resource_link_id
    own.line_item_url = launch.line_item_url or own.line_item_url
    own.save()
    retry_now(GradeSync.objects.filter(activity=own))
