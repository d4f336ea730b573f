"""Looking for news when it is due, and mailing what no one has seen by then."""

import logging
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.accounts.mail import mail_notices
from courses.models import Assignment, Notice
from courses.queue import wake
from grading.models import ResultsWatch
from grading.notices.news import find_news

logger = logging.getLogger(__name__)

LOOK_WAIT = timedelta(minutes=1)  # all the requests within it cause one look
LONGEST_WAIT = timedelta(days=1)


def request_look(assignments: QuerySet[Assignment]) -> None:
    """While a look is near, this is one query that finds nothing."""
    now = timezone.now()
    is_new = Q(watch=None, released_at__isnull=False, is_practice=False, course__is_sample=False)
    wanted = assignments.filter(is_new | Q(watch__due_at__gt=now + LOOK_WAIT))
    ids = sorted(set(wanted.values_list("pk", flat=True)))
    ResultsWatch.objects.bulk_create(
        [ResultsWatch(assignment_id=pk, due_at=now + LOOK_WAIT, active_at=now) for pk in ids],
        update_conflicts=True,
        unique_fields=["assignment"],
        update_fields=["due_at", "active_at"],
    )


@shared_task
def sweep() -> None:
    if _due_watches().exists() or _due_for_mail().exists():
        wake(tell_news)


@shared_task
def tell_news() -> None:
    """One assignment at a time, so that mail and imports get their turn."""
    if watch := _due_watches().order_by("due_at").first():
        _look(watch)
        wake(tell_news)
    elif _due_for_mail().exists():
        _queue_mail()


def _due_watches() -> QuerySet[ResultsWatch]:
    in_use = Q(assignment__course__archived_at=None) | Q(is_quiet=True)
    return ResultsWatch.unleased().filter(in_use, due_at__lte=timezone.now())


def _due_for_mail() -> QuerySet[Notice]:
    return Notice.objects.filter(mail_at__lte=timezone.now())


def _look(watch: ResultsWatch) -> None:
    """Further looks grow rarer. They find what a worker changed after the request, such as a key's marks."""
    if not watch.take_lease():
        return
    now = timezone.now()
    retry_at = now + watch.LEASE
    watch.held.update(due_at=retry_at, attempts=1)  # before anything is read, so that a later request stands
    try:
        find_news(watch)
    except Exception:
        logger.exception("The look for news of assignment %s failed. It will be tried again.", watch.pk)
        return
    wait = min(max(now - watch.active_at, LOOK_WAIT), LONGEST_WAIT)
    watch.held.filter(due_at=retry_at).update(due_at=now + wait)
    watch.end_lease(attempts=0)


@transaction.atomic
def _queue_mail() -> None:
    locked = _due_for_mail().select_for_update(skip_locked=True)
    due = Notice.objects.filter(pk__in=list(locked.values_list("pk", flat=True)))
    mail_notices(due)
    due.update(mail_at=None, mailed_at=timezone.now())
