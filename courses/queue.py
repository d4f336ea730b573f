"""Waking a worker."""

import logging
import os
from collections.abc import Callable
from functools import cache
from threading import Event, Thread, Timer

from celery import Task, current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def wake(task: Task | str, *args: object, after_seconds: float = 0) -> None:
    """Send a task once the transaction commits. If the message is lost, a sweep finds the work later.

    Code that a task imports gives that task by its name.
    """
    name = task if isinstance(task, str) else task.name

    def send() -> None:
        if current_app.conf.broker_url.startswith("memory:"):
            publish(name, args)
        else:
            outbox_of(os.getpid()).add(name, args)

    transaction.on_commit(
        lambda: Timer(after_seconds, send).start() if after_seconds else send(), robust=True
    )


def publish(name: str, args: tuple[object, ...]) -> None:
    current_app.send_task(name, args, ignore_result=True)


class Outbox:
    """Sends from a thread of its own, so that no one waits for a broker that is down or hangs."""

    def __init__(self, publish: Callable[[str, tuple[object, ...]], None]) -> None:
        self.publish = publish
        self.waiting: set[tuple[str, tuple[object, ...]]] = set()  # equal messages wait as one
        self.has_news, self.is_failing = Event(), False
        Thread(target=self.run, name="outbox", daemon=True).start()

    def add(self, name: str, args: tuple[object, ...]) -> None:
        self.waiting.add((name, args))
        self.has_news.set()

    def run(self) -> None:
        while self.has_news.wait():
            self.has_news.clear()
            while self.waiting:
                self.send(*self.waiting.pop())

    def send(self, name: str, args: tuple[object, ...]) -> None:
        try:
            self.publish(name, args)
        except Exception:  # each transport has errors of its own
            if not self.is_failing:
                logger.warning("The broker cannot be reached. Work waits in the database until it is back.")
            self.is_failing = True
        else:
            self.is_failing = False


@cache
def outbox_of(process_id: int) -> Outbox:
    """A thread does not survive a fork, so each process has its own."""
    return Outbox(publish)
