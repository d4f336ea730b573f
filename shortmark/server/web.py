"""waitress, set up for a whole class at once."""

import socket
import time
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask


class TimedParser(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        self.arrived_at = time.time()
        return super().received(data)


class TimedTask(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        return super().get_environment() | {"shortmark.arrived_at": self.request.arrived_at}


class TimedChannel(HTTPChannel):
    """Notes when each request arrived, so that a wait in the queue makes no one late."""

    parser_class = TimedParser
    task_class = TimedTask


def web_server(listener: socket.socket) -> Any:
    server = create_server(
        WSGIHandler(),
        sockets=[listener],
        threads=4,
        connection_limit=2000,
        asyncore_use_poll=True,  # select() stops at 1,024 sockets
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        url_scheme="https" if settings.ADDRESS.is_secure else "http",
        ident="",
    )
    server.channel_class = TimedChannel
    return server
