"""One turn of an activity's grades: compare, then send for a few seconds."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Min, Q, QuerySet
from django.utils import timezone

from courses.models import Assignment
from grading.lti.calls import CallFailed
from grading.lti.grades import services
from grading.lti.grades.comparing import GradeState, compare
from grading.lti.grades.inputs import is_sent_to_lms
from grading.lti.names import SCORE_SCOPE
from grading.lti.syncing import SyncFailed, asked_wait, renew_lease, stored
from grading.models import GradeSync, LmsActivity, LmsGrade

SLICE_SECONDS = 5  # then the LMS's other assignments get their turn
SHORTEST_REST, LONGEST_REST = timedelta(seconds=5), timedelta(hours=6)
# A refusal may pass: the assignment gets published, or the student's enrolment starts.
WAITS_AFTER_REFUSALS = [timedelta(seconds=10 * 4**power) for power in range(7)]
MOST_SERVER_ERRORS = 5  # in a row: one may be a locked grade, but more mean that the LMS is broken


def sync_grades(sync: GradeSync) -> None:
    if sync.is_requested:
        sync.active_at = timezone.now()
    compare(sync)
    if _ready(sync).exists():
        _prepare_column(sync)
        _send_slice(sync)
    sync.end_lease(attempts=0, failure=[], active_at=sync.active_at, due_at=_next_turn(sync))


def _ready(sync: GradeSync) -> QuerySet[LmsGrade]:
    return sync.grades.filter(
        Q(state=GradeState.WAITING) | Q(state=GradeState.REFUSED, retry_at__lte=timezone.now())
    )


def _next_turn(sync: GradeSync) -> datetime | None:
    """Looks grow rarer after the last request. They find what workers wrote since, such as an import."""
    now = timezone.now()
    if _ready(sync).exists():
        return now
    retry_at = sync.grades.filter(state=GradeState.REFUSED).aggregate(first=Min("retry_at"))["first"]
    if sync.activity.assignment.course.archived_at:
        return retry_at
    look_at = now + min(max((now - sync.active_at) / 2, SHORTEST_REST), LONGEST_REST)
    return min(look_at, retry_at or look_at)


def _prepare_column(sync: GradeSync) -> None:
    activity = sync.activity
    if SCORE_SCOPE not in activity.lms_course.grade_scopes:
        raise SyncFailed("no_grades")
    if not activity.line_item_url:
        found = _new_column(sync)
        LmsActivity.objects.filter(pk=activity.pk, line_item_url="").update(line_item_url=found)
        compare(sync)
    if services.column_is_reassigned(sync.activity):
        raise SyncFailed("column_reassigned")


def _new_column(sync: GradeSync) -> str:
    try:
        return services.find_or_make_column(sync.activity)
    except (CallFailed, SyncFailed) as failure:
        is_refused = isinstance(failure, SyncFailed) or (
            failure.cause == "status" and failure.status in (400, 403, 422, *services.NOT_FOUND)
        )
        if is_refused and sync.line_item_url:  # it had one before
            raise SyncFailed("activity_gone") from None
        raise


def _send_slice(sync: GradeSync) -> None:
    stop, server_errors = time.monotonic() + SLICE_SECONDS, 0
    # Those tried last go last, so that no grade holds up the others.
    for grade in _ready(sync).order_by(F("tried_at").asc(nulls_first=True), "pk")[:500]:
        if time.monotonic() > stop and not server_errors:
            return
        if grade.points is not None and not is_sent_to_lms(Assignment.objects.get(lms_activities=sync.pk)):
            return
        try:
            _send(sync, grade)
        except CallFailed as failure:
            if failure.status in services.NOT_FOUND and services.column_is_gone(sync.activity):
                raise SyncFailed("column_gone") from None
            if not _is_about_one_grade(failure):
                raise
            _refuse(grade, failure)
            server_errors = server_errors + 1 if failure.status == 500 else 0
            if server_errors == MOST_SERVER_ERRORS:
                raise
        else:
            server_errors, sync.attempts = 0, 1  # after progress, a failure is a first one
            if services.lms_shows_other_points(sync.activity, grade):
                # No next try is planned, since only a person can remove an override.
                LmsGrade.objects.filter(pk=grade.pk).update(
                    state=GradeState.REFUSED, failure=["overridden"], is_unconfirmed=True
                )


def _send(sync: GradeSync, grade: LmsGrade) -> None:
    row, was_unconfirmed = LmsGrade.objects.filter(pk=grade.pk), grade.is_unconfirmed
    # An LMS ignores a score that is not the latest, and Moodle counts in whole seconds.
    timestamp = timezone.now()
    if grade.tried_at:
        timestamp = max(timestamp, grade.tried_at + timedelta(seconds=1))
    with transaction.atomic():
        renew_lease(sync)
        if not row.update(is_unconfirmed=True, tried_at=timestamp):
            return  # erased
    try:
        # Canvas would show the feedback twice.
        if not (was_unconfirmed and services.lms_holds(sync.activity, grade)):
            services.post_score(sync.activity, grade, timestamp)
    except CallFailed as failure:
        if failure.cause in ("token", "off", "elsewhere") or 400 <= (failure.status or 0) < 500:
            row.update(is_unconfirmed=was_unconfirmed)  # this one surely did not arrive
        raise
    now = timezone.now()
    with transaction.atomic():
        renew_lease(sync)
        row.update(
            state=GradeState.NO_GRADE if grade.points is None else GradeState.SENT,
            sent_points=grade.points,
            sent_out_of=grade.out_of,
            sent_digest=grade.digest,
            sent_at=now,
            tried_at=max(now, timestamp),
            is_unconfirmed=False,
            refusals=0,
            retry_at=None,
            failure=[],
        )


def _is_about_one_grade(failure: CallFailed) -> bool:
    return failure.cause == "status" and failure.status in (400, 404, 409, 410, 412, 413, 422, 500)


def _refuse(grade: LmsGrade, failure: CallFailed) -> None:
    retry_at = None
    if grade.refusals < len(WAITS_AFTER_REFUSALS):
        retry_at = timezone.now() + max(WAITS_AFTER_REFUSALS[grade.refusals], asked_wait(failure))
    # That is all that Moodle says of a locked grade.
    reason = ["locked"] if (failure.status, failure.detail) == (500, "[]") else stored(failure)
    LmsGrade.objects.filter(pk=grade.pk).update(
        state=GradeState.REFUSED, refusals=grade.refusals + 1, retry_at=retry_at, failure=reason
    )
