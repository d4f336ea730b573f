from collections.abc import Iterable

from django.db.models import QuerySet

from courses.assignments.actions.locks import lock_questions
from courses.models import Assignment, Enrolment, Question, Submission
from courses.people.actions.enrolments import lock_people
from grading.models import Upload


def lock_for_erasing(course_ids: Iterable[int], enrolments: QuerySet[Enrolment]) -> None:
    """Deleting people reaches rows in an order of its own, so it first takes every lock, in ours."""
    course_ids = sorted(course_ids)
    for course_id in course_ids:
        lock_people(course_id)
    for rows in (
        Upload.objects.filter(course__in=course_ids),
        Assignment.objects.filter(course__in=course_ids),
        Submission.objects.filter(enrolment__in=enrolments),
    ):
        list(rows.select_for_update(no_key=True).order_by("pk").values("pk"))
    # All of them, since a marker's name may be on the marks of any.
    lock_questions(Question.objects.filter(assignment__course__in=course_ids).values_list("pk", flat=True))
