"""When a student's work is due, when it stops being taken, and what lateness costs."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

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

    @property
    def ends_before_due(self) -> bool:
        """Then the due time and its penalty would only mislead."""
        return bool(self.cut_off and self.due and self.cut_off < self.due)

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
    assignment: Assignment, extension: Extension | None = None, clock_start: datetime | None = None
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
    if assignment.time_limit and clock_start:
        time_up = clock_start + timedelta(minutes=assignment.time_limit) + extra
    return Deadline(due, earliest(late_until, time_up, closed_at), assignment.late_penalty, zone)
