"""A quick test of whether an assignment's grades can have changed."""

import hashlib

from django.db.models import Count, Max

from courses.models import Answer, Assignment, Reference
from grading.models import LmsActivity, MarkChange, RubricGroup, RubricItem, RubricSettings


def is_sent_to_lms(assignment: Assignment) -> bool:
    return bool(assignment.released_at) and not assignment.is_practice


def inputs_digest(activity: LmsActivity) -> str:
    """Of all that totals and feedback are made from. Whole rows are read, so a new column counts too."""
    assignment, course = activity.assignment, activity.assignment.course
    if not is_sent_to_lms(assignment):
        return ""
    questions = list(assignment.questions.values_list("pk", flat=True))
    tables = [
        Assignment.objects.filter(pk=assignment.pk),
        assignment.questions.all(),
        assignment.extensions.all(),
        assignment.submissions.all(),
        assignment.acceptances.all(),
        Reference.objects.filter(question__in=questions),
        RubricGroup.objects.filter(question__in=questions),
        RubricItem.objects.filter(question__in=questions),
        RubricSettings.objects.filter(question__in=questions),
    ]
    people = ("pk", "lms_member__subject", "lms_member__listing")
    parts = [
        *(list(rows.order_by("pk").values_list()) for rows in tables),
        list(course.enrolments.students().order_by("pk").values_list(*people)),
        (course.language, course.time_zone, activity.line_item_url),
        # These two only grow: a revision is a new answer, and each change to a mark is a new entry.
        Answer.objects.filter(question__in=questions).aggregate(Count("pk"), Max("pk")),
        MarkChange.objects.filter(answer__question__in=questions).aggregate(Count("pk"), Max("pk")),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
