"""After the clock steps back, the times that workers wait for lie too far ahead. This brings them back."""

import logging
from collections.abc import Iterator
from typing import Any

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.accounts import mail
from courses.models import QueuedEmail
from grading.models import QuestionScoring, ScoringRequest, Upload, Visit, Worker
from grading.pipeline import leases
from grading.pipeline.status import CLOCK_TOLERANCE, FORGOTTEN_AFTER
from grading.transfer import actions as imports

logger = logging.getLogger(__name__)


def work_too_far_ahead() -> Iterator[tuple[QuerySet[Any], str]]:
    """The rows, and their field, with a later time than today's clock could have given them."""
    now = timezone.now() + CLOCK_TOLERANCE
    # A request is put off by half a minute at most, which the tolerance covers.
    yield ScoringRequest.objects.filter(due_at__gt=now), "due_at"
    yield QuestionScoring.objects.filter(leased_until__gt=now + leases.LEASE), "leased_until"
    importing = Upload.objects.filter(state__in=(Upload.State.READING, Upload.State.SAVING))
    yield importing.filter(leased_until__gt=now + imports.LEASE), "leased_until"
    too_late = Q()
    for attempts in range(mail.MAX_ATTEMPTS):
        too_late |= Q(attempts=attempts, send_after__gt=now + mail.wait_after(attempts))
    yield QueuedEmail.objects.filter(too_late), "send_after"


def work_is_stalled() -> bool:
    return any(rows.exists() for rows, _ in work_too_far_ahead())


@shared_task
def sweep() -> None:
    now = timezone.now()
    for rows, field in work_too_far_ahead():
        if _update_if_any(rows, **{field: now}):
            logger.warning("The clock went back. Waiting work (%s) is due now.", rows.model.__name__)
    # Otherwise a dead worker would come back to life, and a marker would hold an answer for hours.
    _update_if_any(Worker.objects.filter(seen_at__gt=now + CLOCK_TOLERANCE), seen_at=now - FORGOTTEN_AFTER)
    _update_if_any(Visit.objects.filter(opened_at__gt=now + CLOCK_TOLERANCE), opened_at=now)


def _update_if_any(rows: QuerySet[Any], **values: object) -> bool:
    """On SQLite, even an empty update would wait for the one writer's lock."""
    return rows.exists() and rows.update(**values) > 0
