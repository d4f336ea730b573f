"""The application that gunicorn runs. `serve` has its own way in, through shortmark.server."""

from collections.abc import Iterable
from typing import Any

from django.core.handlers.wsgi import WSGIHandler

from shortmark.arrival import arrival_time
from shortmark.readiness import require_production

require_production()
handler = WSGIHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    environ["shortmark.arrived_at"] = arrival_time(environ)
    return handler(environ, start_response)
