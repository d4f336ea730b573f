"""Showing marks and reference answers to students. Neither step changes a mark."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.deadlines import anyone_still_open, days_after
from courses.models import Assignment


def release(assignment: Assignment, regrade_days: int) -> None:
    """Release the marks or, if they already are, count the window for regrades afresh from now."""
    now = timezone.now()
    until = days_after(now, regrade_days, assignment.course.zone) if regrade_days else None
    _update(assignment, released_at=Coalesce("released_at", now), regrades_until=until)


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


def _update(assignment: Assignment, **fields: datetime | Coalesce | None) -> None:
    Assignment.objects.filter(pk=assignment.pk).update(**fields)
