"""A quick test of whether an assignment's grades can have changed."""

from courses.models import Assignment
from grading.models import LmsActivity
from grading.results.changes import results_digest


def is_sent_to_lms(assignment: Assignment) -> bool:
    return bool(assignment.released_at) and not assignment.is_practice


def inputs_digest(activity: LmsActivity) -> str:
    assignment = activity.assignment
    if not is_sent_to_lms(assignment):
        return ""
    students = assignment.course.enrolments.students().order_by("pk")
    people = list(students.values_list("pk", "lms_member__subject", "lms_member__listing"))
    return results_digest(assignment, people, activity.line_item_url)
