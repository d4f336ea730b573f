from collections.abc import Collection

from django.db import transaction

from courses.assignments.actions.revisions import revise
from courses.models import Course, Question


@transaction.atomic
def edit_course(course: Course, changed: Collection[str]) -> None:
    course.save(update_fields=changed)
    if "language" in changed:
        revise(Question.objects.filter(assignment__course=course).values_list("pk", flat=True))
