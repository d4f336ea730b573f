"""When a student's work is due, when it stops being taken, and what lateness costs."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.utils import timezone

from courses.models import Assignment, Extension

GRACE = timedelta(minutes=1)
DAY = timedelta(days=1)


def has_passed(moment: datetime | None, at: datetime) -> bool:
    """Whether a request that arrived at this time missed the moment, grace included."""
    return moment is not None and at > moment + GRACE


def earliest(*moments: datetime | None) -> datetime | None:
    return min(filter(None, moments), default=None)


def days_after(start: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The later of the same hour on the clock and 24 hours a day: a change of clocks costs nothing."""
    by_the_clock = (start.astimezone(zone) + days * DAY).astimezone(UTC)
    return max(by_the_clock, start.astimezone(UTC) + days * DAY)


@dataclass(frozen=True)
class Deadline:
    due: datetime | None  # work after this is late
    cut_off: datetime | None  # work after this is not taken
    percent_per_day: int
    zone: ZoneInfo

    def days_late(self, at: datetime | None) -> int:
        """Each day begun counts."""
        if self.due is None or at is None or not has_passed(self.due, at):
            return 0
        days = max(1, (at - self.due) // DAY - 1)
        while has_passed(days_after(self.due, days, self.zone), at):
            days += 1
        return days

    def penalty(self, at: datetime | None) -> Decimal:
        """The share of the points that a hand-in at this time loses."""
        return Decimal(min(100, self.days_late(at) * self.percent_per_day)) / 100


def deadline_of(
    assignment: Assignment, extension: Extension | None = None, started_at: datetime | None = None
) -> Deadline:
    """One student's deadline. It makes no query if the assignment's course is loaded."""
    zone, closed_at = assignment.course.zone, assignment.closed_at
    extra = timedelta(minutes=extension.extra_minutes if extension else 0)
    due = assignment.due_at.astimezone(UTC) + extra if assignment.due_at else None
    if due and extension and extension.due_at:
        due = max(due, extension.due_at)
    if closed_at and extension and extension.outlasts_closing:
        closed_at = max(closed_at + extra, extension.due_at or closed_at)
    late_until = due and days_after(due, assignment.late_days, zone)
    time_up = None
    if assignment.time_limit and started_at:
        time_up = started_at + timedelta(minutes=assignment.time_limit) + extra
    return Deadline(due, earliest(late_until, time_up, closed_at), assignment.late_penalty, zone)


def anyone_still_open(assignment: Assignment) -> bool:
    """Whether the cut-off of some student in the course is still to come."""
    if not assignment.opens_at:
        return False
    now = timezone.now()
    extensions = {extension.enrolment_id: extension for extension in assignment.extensions.all()}
    starts = dict(assignment.submissions.values_list("enrolment", "started_at"))
    return any(
        not has_passed(deadline_of(assignment, extensions.get(pk), starts.get(pk)).cut_off, now)
        for pk in assignment.course.enrolments.students().values_list("pk", flat=True)
    )
