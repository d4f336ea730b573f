"""Each LMS has a thread of its own, so one that hangs holds up neither the worker nor another LMS."""

import logging
from threading import Thread

from celery import shared_task
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from grading.lti.calls import CallFailed
from grading.lti.grades.sending import sync_grades
from grading.lti.roster.fetching import sync_roster
from grading.lti.syncing import LeaseLost, SyncFailed, back_off
from grading.models import GradeSync, LmsActivity, LmsCourse, RosterSync

logger = logging.getLogger(__name__)

threads: dict[int, Thread] = {}  # this process's, by platform


@shared_task
def sync_with_lms() -> None:
    for platform_id in platforms_with_work():
        if platform_id not in threads or not threads[platform_id].is_alive():
            threads[platform_id] = Thread(target=_run, args=[platform_id], name="lms", daemon=True)
            threads[platform_id].start()


def platforms_with_work() -> set[int]:
    if not LmsCourse.objects.exists():
        return set()
    courses = LmsCourse.objects.filter(roster_sync=None)
    RosterSync.objects.bulk_create([RosterSync(lms_course=each) for each in courses], ignore_conflicts=True)
    activities = LmsActivity.objects.filter(grade_sync=None)
    GradeSync.objects.bulk_create([GradeSync(activity=each) for each in activities], ignore_conflicts=True)
    return {
        *_due_rosters().values_list("lms_course__platform", flat=True),
        *GradeSync.due().values_list("activity__lms_course__platform", flat=True),
    }


def _due_rosters() -> QuerySet[RosterSync]:
    return RosterSync.due().filter(lms_course__course__archived_at=None)


def _run(platform_id: int) -> None:
    try:
        work_for(platform_id)
    except Exception:
        logger.exception("The work for an LMS stopped. The next sweep starts it again.")
    finally:
        connection.close()


def work_for(platform_id: int) -> None:
    """Until nothing is due. Rosters and grades take turns, and what someone has asked for goes first."""
    order = ("-is_requested", F("due_at").asc(nulls_first=True))
    while True:
        roster = _due_rosters().filter(lms_course__platform=platform_id).order_by(*order).first()
        if roster:
            _take_turn(roster)
        grades = GradeSync.due().filter(activity__lms_course__platform=platform_id).order_by(*order).first()
        if grades:
            _take_turn(grades)
        if not (roster or grades):
            return


def _take_turn(sync: RosterSync | GradeSync) -> None:
    if not sync.take_lease():
        return
    # Before anything is read, so that a later request stands. It stays due, in case this worker dies.
    sync.held.update(is_requested=False, due_at=timezone.now())
    try:
        if isinstance(sync, RosterSync):
            sync_roster(sync)
        else:
            sync_grades(sync)
    except LeaseLost:
        pass
    except (CallFailed, SyncFailed) as error:
        back_off(sync, error)
    except Exception:
        if sync.held.exists():  # otherwise the link was removed meanwhile
            logger.exception("%s %s failed.", type(sync).__name__, sync.pk)
            back_off(sync, SyncFailed("error"))
