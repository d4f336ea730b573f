"""Waking a worker."""

import logging
import os
from functools import cache
from threading import Event, Thread

from celery import Task, current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def wake(task: Task, *args: object) -> None:
    """Send a task once the transaction commits. If the message is lost, a sweep finds the work later."""
    if current_app.conf.broker_url.startswith("memory:"):
        transaction.on_commit(lambda: task.delay(*args), robust=True)
    else:
        transaction.on_commit(lambda: outbox_of(os.getpid()).add(task, args), robust=True)


class Outbox:
    """Sends from a thread of its own, so that no one waits for a broker that is down or hangs."""

    def __init__(self) -> None:
        self.waiting: set[tuple[Task, tuple[object, ...]]] = set()  # equal messages wait as one
        self.has_news, self.is_failing = Event(), False
        Thread(target=self.run, name="outbox", daemon=True).start()

    def add(self, task: Task, args: tuple[object, ...]) -> None:
        self.waiting.add((task, args))
        self.has_news.set()

    def run(self) -> None:
        while self.has_news.wait():
            self.has_news.clear()
            while self.waiting:
                self.send(*self.waiting.pop())

    def send(self, task: Task, args: tuple[object, ...]) -> None:
        try:
            task.delay(*args)
        except Exception:  # each transport has errors of its own
            if not self.is_failing:
                logger.warning("The broker cannot be reached. Work waits in the database until it is back.")
            self.is_failing = True
        else:
            self.is_failing = False


@cache
def outbox_of(process_id: int) -> Outbox:
    """A thread does not survive a fork, so each process has its own."""
    return Outbox()
