"""A Celery worker and its timers, as threads of the server."""

import time
from threading import Thread

from courses.queue import wake
from grading.models import (
    ChatState,
    CopyingReport,
    GradeSync,
    QuestionScoring,
    Replay,
    ResultsWatch,
    RosterSync,
)
from shortmark.celery import IN_MEMORY, SWEEP_SECONDS, SWEEPS, app


def start_worker() -> None:
    if IN_MEMORY:
        resume_work()
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    # A solo worker that may hold one message at a time waits two seconds between tasks.
    worker = app.WorkController(pool_cls="solo", concurrency=1, prefetch_multiplier=0, **alone)
    Thread(target=worker.start, name="worker", daemon=True).start()
    Thread(target=run_timers, name="timers", daemon=True).start()


def resume_work() -> None:
    """What the last run was doing when it stopped goes on at once."""
    for model in (QuestionScoring, ChatState, RosterSync, GradeSync, ResultsWatch, CopyingReport, Replay):
        model.break_leases()


def run_timers() -> None:
    """What Celery beat does in production."""
    while True:
        for task in SWEEPS:
            wake(task)
        time.sleep(SWEEP_SECONDS)
