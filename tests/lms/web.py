"""The platform's HTTP server, and the faults that a test can switch on in it."""

import json
import re
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes
    endpoint: str = ""
    status: int | None = None

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Refusal(Exception):
    def __init__(self, status, reason):
        super().__init__(reason)
        self.status = status


def require(condition, reason, status=400):
    if not condition:
        raise Refusal(status, reason)


def as_json(data, content_type="application/json", status=200, **headers):
    return Reply(json.dumps(data), status, {"Content-Type": content_type, **headers})


def as_page(title, body):
    page = f'<!doctype html><html lang="en"><title>{escape(title)}</title><link rel="icon" href="data:,">'
    return Reply(f"{page}<body>{body}</body></html>", headers={"Content-Type": "text/html; charset=utf-8"})


@dataclass
class Form:
    """What a browser would post."""

    url: str
    fields: dict

    def as_page(self):
        inputs = "".join(
            f'<input type="hidden" name="{name}" value="{escape(value)}">'
            for name, value in self.fields.items()
        )
        form = f'<form method="post" action="{escape(self.url)}">{inputs}</form>'
        return as_page("Opening", form + "<script>document.forms[0].submit()</script>")


@dataclass
class Fault:
    endpoint: str
    reply: Reply | None  # None hangs
    times: float
    after: int
    carried_out: bool


class Server:
    def __init__(self, routes):
        self.routes = routes
        self.requests, self.faults, self.crashes = [], [], []
        self.lock = threading.Lock()
        self.recovered = threading.Event()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.answer = self.answer
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.recover()
        self.http.shutdown()
        self.http.server_close()

    def refuse(self, endpoint, status, times=float("inf"), after=0, carried_out=False, body="", **headers):
        """Headers are named as retry_after=30. With carried_out the work is done, and only the reply lost."""
        headers = {name.replace("_", "-").title(): str(value) for name, value in headers.items()}
        self.faults.append(Fault(endpoint, Reply(body, status, headers), times, after, carried_out))

    def hang(self, endpoint, times=float("inf"), after=0, carried_out=False):
        self.faults.append(Fault(endpoint, None, times, after, carried_out))

    def recover(self):
        self.faults.clear()
        self.recovered.set()
        self.recovered = threading.Event()

    def received(self, endpoint):
        return [request for request in self.requests if request.endpoint == endpoint]

    def answer(self, request):
        view, arguments = self.route(request)
        with self.lock:
            self.requests.append(request)
            fault, recovered = self.fault_for(request.endpoint), self.recovered
        if not fault or fault.carried_out:
            reply = self.carry_out(view, request, arguments)
        if fault:
            reply = fault.reply
        if not reply:
            recovered.wait()
            return None
        request.status = reply.status
        return reply

    def route(self, request):
        for endpoint, pattern, view in self.routes:
            if match := re.fullmatch(pattern, request.path):
                request.endpoint = endpoint
                return view, match.groups()
        return lambda *_: Reply(status=404), ()

    def fault_for(self, endpoint):
        for fault in self.faults:
            if fault.endpoint == endpoint and fault.times:
                if not fault.after:
                    fault.times -= 1
                    return fault
                fault.after -= 1
        return None

    def carry_out(self, view, request, arguments):
        try:
            return view(self, request, *arguments)
        except Refusal as refusal:
            return as_json({"error": str(refusal)}, status=refusal.status)
        except Exception:
            self.crashes.append(traceback.format_exc())
            return Reply(status=500)


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, address.path, dict(parse_qsl(address.query)), self.headers, body)
        if reply := self.server.answer(request):
            with suppress(ConnectionError):  # the caller was stopped, or gave up
                content = reply.body.encode()
                self.send_response(reply.status)
                for name, value in {**reply.headers, "Content-Length": len(content)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def log_message(self, *_):
        pass
