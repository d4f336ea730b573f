"""After the clock steps back, a stored time that is later than the clock could have given becomes now."""

import logging
from typing import Any

from celery import shared_task
from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone

from courses.models.leases import Leased
from grading.models import ScoringRequest, Visit
from grading.pipeline.status import CLOCK_TOLERANCE

logger = logging.getLogger(__name__)


def too_far_ahead() -> list[tuple[QuerySet[Any], str]]:
    """The rows that hold such a time, and its field."""
    now = timezone.now() + CLOCK_TOLERANCE  # which covers the half minute by which a request may be put off
    leased = [model for model in apps.get_models() if issubclass(model, Leased)]
    found: list[tuple[QuerySet[Any], str]] = [
        (ScoringRequest.objects.filter(due_at__gt=now), "due_at"),
        (Visit.objects.filter(opened_at__gt=now), "opened_at"),
        *((model.leased_too_long(now), "leased_until") for model in leased),
    ]
    # On SQLite, even an empty update would wait for the one writer's lock.
    return [(rows, field) for rows, field in found if rows.exists()]


@shared_task
def sweep() -> None:
    for rows, field in too_far_ahead():
        rows.update(**{field: timezone.now()})
        logger.warning("The clock went back. What waited (%s) is due now.", rows.model.__name__)
