from django.db import transaction

from courses.models import Assignment, Enrolment, Question
from grading.models import Allocation


@transaction.atomic
def allocate(assignment: Assignment, marker: Enrolment, question: Question | None, section: str) -> None:
    Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
    assignment.allocations.get_or_create(marker=marker, question=question, section=section)


def withdraw(allocation: Allocation) -> None:
    allocation.delete()
