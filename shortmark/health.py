"""What a monitor or a load balancer asks."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from grading.pipeline.status import backlog, workers
from shortmark.celery import app
from shortmark.clock import too_far_ahead
from shortmark.logs import describe

logger = logging.getLogger(__name__)

LONG_WAIT = 300  # seconds, for an answer's suggestion
CHECK_SECONDS = 3
TRIAL_BYTES = 40_000  # the longest answer: a short write may still fit where saves fail
TRIAL_WRITE = """
    INSERT INTO shortmark_cache (cache_key, value, expires) VALUES ('health', %s, CURRENT_TIMESTAMP)
    ON CONFLICT (cache_key) DO UPDATE SET value = excluded.value
"""


@login_not_required
@csrf_exempt
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """503 only if the database cannot save: students can hand in while anything else is down."""
    period = time.monotonic() // CHECK_SECONDS
    report: dict[str, Any] = {"broker": broker_answers(period)}
    down = JsonResponse({"status": "down", "database": False, **report}, status=503)
    try:
        waiting, worker_count, is_stalled = backlog(), workers().count(), bool(too_far_ahead())
    except Error:
        return down
    if not database_saves(period):
        return down
    now = timezone.now()
    age = round((now - (waiting.oldest_answer_at or now)).total_seconds(), 1)
    is_well = report["broker"] and worker_count and age < LONG_WAIT and not is_stalled
    report |= {"clock": not is_stalled, "workers": worker_count}
    report |= {"waiting_answers": waiting.answers, "oldest_waiting_seconds": age}
    return JsonResponse({"status": "ok" if is_well else "degraded", "database": True, **report})


@lru_cache(maxsize=1)
def broker_answers(period: float) -> bool:
    """Asked once a period, so that a broker that hangs holds up few requests."""
    hurry = {"socket_timeout": 1, "socket_connect_timeout": 1}
    try:
        with app.connection_for_write(connect_timeout=1, transport_options=hurry) as broker:
            broker.connect()
    except Exception:  # each transport has errors of its own
        return False
    return True


@lru_cache(maxsize=1)
def database_saves(period: float) -> bool:
    """A database on a full disk still answers queries. Django's cache would hide the error, hence the SQL."""
    try:
        with _not_waiting_for_sqlite(), connection.cursor() as cursor:
            cursor.execute(TRIAL_WRITE, [secrets.token_hex(TRIAL_BYTES // 2)])
    except Error as error:
        if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            return True  # someone else is writing
        logger.error("The database cannot save. Is its disk full? %s", describe(error))
        return False
    return True


@contextmanager
def _not_waiting_for_sqlite() -> Iterator[None]:
    """Behind a long import, waiting checks would use up the server's threads."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 100")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
