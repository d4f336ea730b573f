from django.db.models import QuerySet
from django.dispatch import receiver

from courses.models import Assignment
from grading.lti.syncing import request_grades
from grading.models import LmsCourse
from grading.results.changes import results_may_have_changed


@receiver(results_may_have_changed)
def look_at_grades(assignments: QuerySet[Assignment], **signal: object) -> None:
    linked = LmsCourse.objects.filter(course__in=assignments.values("course"))
    for course_id in linked.values_list("course", flat=True):
        request_grades(course_id)
