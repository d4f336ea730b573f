import math
import time
from typing import Any

from django.conf import settings

LONGEST_WAIT = 120  # seconds in a queue, after which the proxy has given up


def arrival_time(environ: dict[str, Any]) -> float:
    """When the proxy had the whole request, so that a wait in the queue makes no one late."""
    now = time.time()
    # gunicorn reports https only for a request that came from a proxy that it trusts.
    if not (settings.PROXY_STAMPS_ARRIVAL and environ["wsgi.url_scheme"] == "https"):
        return now
    try:
        stamp = float(environ.get("HTTP_X_REQUEST_START", "").removeprefix("t="))
    except ValueError:
        return now
    return min(now, max(stamp, now - LONGEST_WAIT)) if math.isfinite(stamp) else now
