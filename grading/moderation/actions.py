from django.db import transaction

from courses.assignments.actions.locks import lock_assignment
from courses.models import Assignment, Enrolment, Question
from grading.models import Allocation


@transaction.atomic
def allocate(assignment: Assignment, marker: Enrolment, question: Question | None, section: str) -> None:
    lock_assignment(assignment)
    assignment.allocations.get_or_create(marker=marker, question=question, section=section)


def withdraw(allocation: Allocation) -> None:
    allocation.delete()
