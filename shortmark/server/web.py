"""waitress, set up for a whole class at once."""

import socket
import sys
import time
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from shortmark.server.connections import connection_limit

IDLE_SECONDS = 2
CROWDED = 0.75  # of the connection limit
# A request gives up the GIL at every query. If another thread computes, it waits this long to get it back.
SWITCH_SECONDS = 0.0002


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


class Channel(TimedChannel):
    """In a crowd, an idle connection closes so that others get in. Its browser opens another when needed."""

    def should_make_room(self) -> bool:
        if len(self._map) < self.adj.connection_limit * CROWDED:
            return False
        is_in_use = self.request or self.requests or self.total_outbufs_len
        return not is_in_use and abs(time.time() - self.last_activity) > IDLE_SECONDS  # clocks can go back

    def writable(self) -> bool:
        return super().writable() or self.should_make_room()

    def handle_write(self) -> None:
        # waitress reads before it writes, so a request that has just arrived keeps its connection.
        if self.should_make_room():
            self.will_close = True
        # While a request's thread sends, waitress would try this lock again and again, with a look at every
        # connection each time. That keeps the GIL from the very thread that it waits for.
        with self.outbuf_lock:
            super().handle_write()


def web_server(listener: socket.socket) -> Any:
    sys.setswitchinterval(SWITCH_SECONDS)
    server = create_server(
        WSGIHandler(),
        sockets=[listener],
        threads=4,
        connection_limit=connection_limit(),
        asyncore_use_poll=True,  # select() stops at 1,024 sockets
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        url_scheme="https" if settings.ADDRESS.is_secure else "http",
        ident="",
    )
    server.channel_class = Channel
    return server
