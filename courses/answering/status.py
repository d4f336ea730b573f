"""Where a student stands with an assignment, and so what they may still do."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.assignments.deadlines import Deadline, deadline_of, earliest, has_passed
from courses.models import Assignment, Enrolment, Extension, Submission, User


class SubmissionState(models.TextChoices):
    UPCOMING = "upcoming", _("Not open yet")
    OPEN = "open", _("Not started")
    STARTED = "started", _("Started")
    HANDED_IN = "handed_in", _("Handed in")
    CLOSED = "closed", _("Not handed in")


@dataclass(frozen=True)
class SubmissionStatus:
    assignment: Assignment
    submission: Submission | None
    extension: Extension | None
    at: datetime

    @property
    def started_at(self) -> datetime | None:
        return self.submission.started_at if self.submission else None

    @property
    def handed_in_at(self) -> datetime | None:
        return self.submission.handed_in_at if self.submission else None

    @property
    def deadline(self) -> Deadline:
        """The late window is for a first hand-in, so a revision never turns punctual work into late work."""
        clock_start = self.submission.clock_start if self.submission else None
        deadline = deadline_of(self.assignment, self.extension, clock_start)
        if self.is_handed_in_by_choice:
            return replace(deadline, cut_off=earliest(deadline.cut_off, deadline.due))
        return deadline

    @property
    def days_late(self) -> int:
        return self.deadline.days_late(self.handed_in_at)

    @property
    def is_past_due(self) -> bool:
        return has_passed(self.deadline.due, self.at)

    @property
    def is_excused(self) -> bool:
        return bool(self.submission and self.submission.excused)

    @property
    def is_to_do(self) -> bool:
        is_owed = not (self.is_excused or self.assignment.is_practice)
        return self.may_write and is_owed and not self.is_handed_in_by_choice

    @property
    def is_overdue(self) -> bool:
        return self.is_to_do and self.is_past_due and not self.handed_in_at

    @property
    def is_clock_running(self) -> bool:
        return bool(self.is_to_do and self.assignment.time_limit and self.started_at)

    @property
    def minutes_allowed(self) -> int | None:
        limit = self.assignment.time_limit
        return limit and limit + (self.extension.extra_minutes if self.extension else 0)

    @property
    def is_handed_in_by_choice(self) -> bool:
        """What the server handed in at a cut-off does not end the work of a student who gets more time."""
        return bool(self.submission and self.submission.handed_in_at and not self.submission.collected_at)

    @property
    def is_final(self) -> bool:
        """Whether the hand-in stands whatever the time. No one revises with marks or references in view."""
        if self.handed_in_at and (self.assignment.released_at or self.assignment.references_shown_at):
            return True
        return self.is_handed_in_by_choice and not self.assignment.allow_revision

    @property
    def writes_until(self) -> datetime | None:
        return self.deadline.cut_off

    @property
    def ends_before_due(self) -> bool:
        return self.deadline.ends_before_due

    @property
    def may_write(self) -> bool:
        if not self.assignment.has_opened(self.at) or self.assignment.course.archived_at:
            return False
        return not self.is_final and not has_passed(self.writes_until, self.at)

    @property
    def has_finished(self) -> bool:
        """Until then, a student sees neither references nor questions on the results page."""
        return bool(self.handed_in_at or (self.assignment.has_opened(self.at) and not self.may_write))

    @property
    def may_read_instructions(self) -> bool:
        return self.assignment.has_opened(self.at)

    @property
    def may_read_questions(self) -> bool:
        """On the answering page, the receipt or the results. A timed test hides them until it starts."""
        if self.assignment.is_practice:
            return self.assignment.has_opened(self.at)
        if self.has_finished and (self.assignment.released_at or self.assignment.references_shown_at):
            return True
        if not self.assignment.opens_at or self.state == SubmissionState.UPCOMING:
            return False
        return bool(
            self.started_at or self.handed_in_at or (self.may_write and not self.assignment.time_limit)
        )

    @property
    def may_read_references(self) -> bool:
        return bool(self.assignment.references_shown_at) and self.has_finished

    @property
    def state(self) -> SubmissionState:
        if self.may_write and not self.is_handed_in_by_choice:
            return SubmissionState.STARTED if self.started_at else SubmissionState.OPEN
        if self.handed_in_at:
            return SubmissionState.HANDED_IN
        opens_at = self.assignment.opens_at
        return SubmissionState.UPCOMING if opens_at and opens_at > self.at else SubmissionState.CLOSED


def status_of(assignment: Assignment, enrolment: Enrolment) -> SubmissionStatus:
    own = {"assignment": assignment, "enrolment": enrolment}
    submission, extension = Submission.objects.filter(**own).first(), Extension.objects.filter(**own).first()
    return SubmissionStatus(assignment, submission, extension, timezone.now())


def statuses_of(user: User) -> list[SubmissionStatus]:
    """One for each assignment that this user can see as a student, in three queries."""
    enrolments = Enrolment.objects.students().filter(user=user)
    visible = Q(opens_at__isnull=False) | Q(released_at__isnull=False)
    assignments = Assignment.objects.filter(visible, course__in=enrolments.values("course"))
    submissions = {row.assignment_id: row for row in Submission.objects.filter(enrolment__in=enrolments)}
    extensions = {row.assignment_id: row for row in Extension.objects.filter(enrolment__in=enrolments)}
    now = timezone.now()
    return [
        SubmissionStatus(assignment, submissions.get(assignment.pk), extensions.get(assignment.pk), now)
        for assignment in assignments.select_related("course")
    ]
