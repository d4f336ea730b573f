"""Showing marks and reference answers to students. Neither step changes a mark."""

from datetime import datetime
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.assignments.deadlines import days_after
from courses.models import Assignment
from courses.submissions.availability import anyone_still_open


@transaction.atomic
def release(assignment: Assignment, regrade_days: int) -> None:
    Assignment.objects.filter(pk=assignment.pk, released_at=None).update(released_at=timezone.now())
    set_window(assignment, regrade_days)


def set_window(assignment: Assignment, regrade_days: int) -> None:
    """Take requests for a regrade for so many days from now, while the marks are released."""
    until = days_after(timezone.now(), regrade_days, assignment.course.zone) if regrade_days else None
    _update(assignment, regrades_until=until)


def set_pass_mark(assignment: Assignment, percent: Decimal | None) -> None:
    _update(assignment, pass_percent=percent)


def withdraw(assignment: Assignment) -> None:
    _update(assignment, released_at=None, regrades_until=None)


def show_references(assignment: Assignment, despite_open: bool) -> None:
    if not despite_open and anyone_still_open(assignment):
        raise ValidationError(
            _("Some students can still answer. Tick the box to show the references anyway.")
        )
    _update(assignment, references_shown_at=timezone.now())


def hide_references(assignment: Assignment) -> None:
    _update(assignment, references_shown_at=None)


def _update(assignment: Assignment, **fields: datetime | Decimal | None) -> None:
    Assignment.objects.filter(pk=assignment.pk).update(**fields)
