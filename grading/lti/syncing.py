"""What the roster's and the grades' background work share: asking for it, holding it and failing."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.queue import wake
from grading.lti.calls import CallFailed, explain_failure
from grading.models import GradeSync, LmsCourse, RosterSync
from grading.models.lti_sync import LONGEST_WAIT, LmsSync

SWEEP = "grading.lti.tasks.sync_with_lms"
FIRST_WAIT = timedelta(seconds=10)
LONGEST_BACK_OFF = timedelta(hours=1)


class SyncFailed(Exception):
    """A failure that is not a call's. Its argument is a cause that `explain` knows."""


class LeaseLost(Exception):
    """Another worker has taken over, or the link is gone."""


def request_grades(course_id: int) -> None:
    """Have the next sweep see whether any of this course's grades changed."""
    _request(GradeSync.objects.filter(activity__lms_course__course=course_id))


def request_roster(lms_course: LmsCourse) -> None:
    _request(RosterSync.objects.filter(lms_course=lms_course))


def _request(syncs: QuerySet[Any]) -> None:
    # On SQLite, even an empty update would wait for the one writer's lock.
    if ids := list(syncs.filter(is_requested=False).values_list("pk", flat=True)):
        syncs.model.objects.filter(pk__in=ids).update(is_requested=True)


def retry_now(syncs: QuerySet[Any]) -> None:
    """For a button: this ends the wait after a failure too."""
    syncs.update(is_requested=True, due_at=timezone.now())
    wake(SWEEP)


def renew_lease(sync: LmsSync) -> None:
    if not sync.renew_lease():
        raise LeaseLost


def back_off(sync: LmsSync, error: CallFailed | SyncFailed) -> None:
    wait = min(FIRST_WAIT * 2 ** min(sync.attempts - 1, 10), LONGEST_BACK_OFF)
    if isinstance(error, CallFailed):
        wait = max(wait, asked_wait(error))
    sync.end_lease(failure=stored(error), due_at=timezone.now() + wait, attempts=min(sync.attempts, 100))


def asked_wait(error: CallFailed) -> timedelta:
    return timedelta(seconds=min(error.retry_after, LONGEST_WAIT.total_seconds()))


def stored(error: CallFailed | SyncFailed) -> list[Any]:
    """In no language, so that each reader gets their own."""
    return [error.cause, error.status, error.detail] if isinstance(error, CallFailed) else list(error.args)


def explain(failure: list[Any]) -> str:
    if not failure:
        return ""
    wordings = {
        "no_roster": _(
            "The LMS has not shared its list of people. Open a Shortmark activity there once. "
            "If that does not help, ask its admin to allow this."
        ),
        "empty_roster": _("The LMS lists no one in this course."),
        "no_grades": _("The LMS does not take grades from Shortmark. Its admin can allow that."),
        "no_column": _("This activity has no grade column in the LMS yet. Open it once from the LMS."),
        "column_gone": _("The LMS no longer has the grade column of this activity."),
        "activity_gone": _(
            "The grade column is gone, and the LMS makes no new one. "
            "If the activity was deleted there, add a new one for this assignment."
        ),
        "column_reassigned": _("This activity now opens another assignment. Open it once from the LMS."),
        "overridden": _(
            "The LMS still shows another grade. Someone may have typed one there. "
            "To use this one, remove that override in the LMS, and try again."
        ),
        "locked": _("The LMS could not save this grade. It may be locked there."),
        "error": _("Shortmark met an error. An admin can find it in the log."),
    }
    return wordings.get(failure[0]) or explain_failure(*failure)
