"""When the class and each student may answer."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from courses.answering.actions.hand_ins import lock_status
from courses.assignments.actions.locks import lock_assignment
from courses.assignments.deadlines import earliest
from courses.models import Answer, Assignment, Enrolment, Submission
from courses.models.assignments import MAX_MINUTES
from courses.models.submissions import CLOCK_START
from courses.signals import answers_changed


def open_now(assignment: Assignment) -> None:
    now = timezone.now()
    if not assignment.has_opened(now):
        assignment.opens_at = now.replace(second=0, microsecond=0)
    assignment.closed_at = None
    assignment.save(update_fields=["opens_at", "closed_at"])


@transaction.atomic
def close_now(assignment: Assignment) -> None:
    """Closing again ends the extensions granted since, and gives no one else another minute of grace."""
    assignment.closed_at = earliest(assignment.closed_at, timezone.now())
    assignment.save(update_fields=["closed_at"])
    assignment.extensions.update(outlasts_closing=False)


def _next_minute() -> datetime:
    """Forms hold whole minutes."""
    return timezone.now().replace(second=0, microsecond=0) + timedelta(minutes=1)


def _keep_clocks_running(submissions: QuerySet[Submission], minutes_allowed: int, until: datetime) -> None:
    """Move each clock that would run out sooner, so that it runs out then."""
    start = until - timedelta(minutes=minutes_allowed)
    submissions.alias(clock=CLOCK_START).filter(clock__lt=start).update(clock_moved_to=start)


@transaction.atomic
def extend_for_everyone(assignment: Assignment, minutes: int) -> None:
    """Put off every time that ends a student's work: from now, if it has passed."""
    assignment = lock_assignment(assignment)
    now, more = _next_minute(), timedelta(minutes=minutes)

    def put_off(moment: datetime | None) -> datetime | None:
        return moment and max(moment, now) + more

    assignment.due_at, assignment.closed_at = put_off(assignment.due_at), put_off(assignment.closed_at)
    assignment.extensions.filter(due_at__gte=now).update(due_at=F("due_at") + more)
    if assignment.time_limit:
        limit = assignment.time_limit = min(assignment.time_limit + minutes, MAX_MINUTES)
        with_extra = assignment.extensions.exclude(extra_minutes=0)
        others = assignment.submissions.exclude(enrolment__in=with_extra.values("enrolment"))
        _keep_clocks_running(others, limit, now + more)
        for extension in with_extra:
            own = assignment.submissions.filter(enrolment=extension.enrolment_id)
            _keep_clocks_running(own, limit + extension.extra_minutes, now + more)
    assignment.save(update_fields=["due_at", "closed_at", "time_limit"])


@transaction.atomic
def grant_extension(
    assignment: Assignment, student: Enrolment, due_at: datetime | None, extra_minutes: int
) -> None:
    """With neither a time nor minutes, the extension is withdrawn."""
    assignment = lock_assignment(assignment)
    before = assignment.extensions.filter(enrolment=student).first()
    added = extra_minutes - (before.extra_minutes if before else 0)
    if assignment.time_limit and added > 0:
        own = assignment.submissions.filter(enrolment=student)
        until = _next_minute() + timedelta(minutes=added)
        _keep_clocks_running(own, assignment.time_limit + extra_minutes, until)
    if due_at or extra_minutes:
        terms = {"due_at": due_at, "extra_minutes": extra_minutes, "outlasts_closing": True}
        assignment.extensions.update_or_create(enrolment=student, defaults=terms)
    elif before:
        before.delete()


@transaction.atomic
def excuse(assignment: Assignment, student: Enrolment, is_excused: bool) -> None:
    submission, _ = lock_status(assignment, student.pk, timezone.now())
    submission.excused = is_excused
    submission.save(update_fields=["excused"])
    answers_changed.send(Answer, question_ids=list(submission.answers.values_list("question", flat=True)))
