"""What a monitor or a load balancer asks."""

import time
from functools import lru_cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from grading.pipeline.status import backlog, workers
from shortmark.celery import app

LONG_WAIT = 300  # seconds, for an answer's suggestion
BROKER_CHECK_SECONDS = 3


@login_not_required
@csrf_exempt
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """503 only without the database: students can hand in while anything else is down."""
    report: dict[str, Any] = {"broker": broker_answers(time.monotonic() // BROKER_CHECK_SECONDS)}
    try:
        waiting, worker_count = backlog(), workers().count()
    except Error:
        return JsonResponse({"status": "down", "database": False, **report}, status=503)
    now = timezone.now()
    age = round((now - (waiting.oldest_answer_at or now)).total_seconds(), 1)
    is_well = report["broker"] and worker_count and age < LONG_WAIT
    report |= {"workers": worker_count, "waiting_answers": waiting.answers, "oldest_waiting_seconds": age}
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
