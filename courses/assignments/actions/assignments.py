"""An assignment's settings and times, for the class and for one student."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from courses.assignments.actions.locks import lock_assignment, lock_for_deleting
from courses.models import Assignment, Course


def add_assignment(course: Course, title: str) -> Assignment:
    return course.assignments.create(title=title)


@transaction.atomic
def edit_assignment(assignment: Assignment, changed: Collection[str]) -> None:
    if "time_limit" in changed and assignment.time_limit and not lock_assignment(assignment).time_limit:
        # Those who began with no limit would be out of time at once, so their clocks start now.
        assignment.submissions.exclude(started_at=None).update(clock_moved_to=timezone.now())
    assignment.save(update_fields=changed)


@transaction.atomic
def delete_assignment(assignment: Assignment) -> None:
    lock_for_deleting(assignment)
    assignment.delete()
