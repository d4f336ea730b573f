"""Waking a worker."""

import logging

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def wake(task: Task, *args: object) -> None:
    """Send a task once the transaction commits. If the broker is down, a sweep finds the work later."""

    def send() -> None:
        try:
            task.delay(*args)
        except OperationalError:
            logger.warning("The broker cannot be reached; %s waits for the next sweep.", task.name)

    transaction.on_commit(send, robust=True)
