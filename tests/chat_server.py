"""A chat-completions server on loopback. It replays opinions by answer text, and can produce each fault."""

import json
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

from grading.scoring.opinion.server import ChatServer, Fault

STATUSES = {
    Fault.BUSY: 429,
    Fault.SERVER_ERROR: 503,
    Fault.WRONG_KEY: 401,
    Fault.NOT_FOUND: 404,
    Fault.REDIRECT: 307,
    Fault.REJECTED: 400,
}
DRIP = "drip"  # a reply that keeps coming, a byte at a time


class LoopbackChat:
    """`opinions` is by answer text, or by (question text, answer text).

    A value is a credit, a Fault, DRIP, or the reply itself as a dict or a string.
    `script` holds such values for the next calls, whatever they ask.
    """

    def __init__(self, opinions=None, default=0.5, key="", takes_schema=True):
        self.opinions, self.default = dict(opinions or {}), default
        self.key, self.takes_schema = key, takes_schema
        self.script, self.retry_after = deque(), "0"
        self.items = ["The first idea", "The second idea"]  # of a drafted rubric
        self.requests, self.paths, self.asked = [], [], []  # bodies, paths and answer texts
        self.in_hand = self.most_at_once = 0
        self.lock, self.has_stopped, self.may_reply = Lock(), Event(), Event()
        self.may_reply.set()  # clear it to hold every call
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.socket.listen(64)
        self.http.chat = self
        self.url = f"http://127.0.0.1:{self.http.server_port}/v1"

    def __enter__(self):
        Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.has_stopped.set()
        self.may_reply.set()
        self.http.shutdown()
        self.http.server_close()

    def server(self, **options):
        return ChatServer(**{"url": self.url, "model": "replay", "key": self.key} | options)

    @property
    def environment(self):
        return {"SHORTMARK_LLM_URL": self.url, "SHORTMARK_LLM_MODEL": "replay", "SHORTMARK_LLM_KEY": self.key}

    def reply_to(self, body):
        shared, own = (message["content"] for message in body["messages"])
        answer = json.loads(own).get("answer")
        if answer is None:
            return self.script.popleft() if self.script else {"items": self.items}
        self.asked.append(answer)
        material = next(json.loads(line) for line in shared.split("\n") if line.startswith("{"))
        recorded = self.opinions.get((material["question"], answer), self.opinions.get(answer, self.default))
        value = self.script.popleft() if self.script else recorded
        if not isinstance(value, int | float):
            return value
        numbers = list(material.get("rubric", ()))
        ticks = {number: int(number) <= round(value * len(numbers)) for number in numbers}
        percent = round(value * 100)
        return {"reason": f"It has {percent}% of the idea.", "percent": percent, "ticks": ticks}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server.chat
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with chat.lock:
            chat.requests.append(body)
            chat.paths.append(self.path)
            chat.in_hand += 1
            chat.most_at_once = max(chat.most_at_once, chat.in_hand)
            if chat.key and self.headers["Authorization"] != f"Bearer {chat.key}":
                reply = Fault.WRONG_KEY
            elif "response_format" in body and not chat.takes_schema:
                reply = Fault.REJECTED
            else:
                reply = chat.reply_to(body)
        chat.may_reply.wait()
        with chat.lock:
            chat.in_hand -= 1
        with suppress(OSError):  # the client has given up
            self.answer(json.dumps(reply) if isinstance(reply, dict) else reply, chat)

    def answer(self, reply, chat):
        if reply == Fault.UNREACHABLE:
            return
        if reply == Fault.TIMEOUT:
            chat.has_stopped.wait()
        elif reply == DRIP:
            self.send(200, "")
            while not chat.has_stopped.wait(0.02):
                self.wfile.write(b" ")
        elif reply in STATUSES:
            # Some real servers quote the key in an error.
            error = json.dumps({"error": {"message": f"Failed with {self.headers['Authorization']}"}})
            self.send(STATUSES[reply], error, {"Retry-After": chat.retry_after, "Location": "/elsewhere"})
        else:
            content = {Fault.TOO_LARGE: "x" * 300_000, Fault.REFUSED: None}.get(reply, reply)
            message = {"content": content, "refusal": "No." if reply == Fault.REFUSED else None}
            choice = {"message": message, "finish_reason": "length" if reply == Fault.CUT_OFF else "stop"}
            usage = {"prompt_tokens": 100, "completion_tokens": 20}
            self.send(200, json.dumps({"choices": [choice], "usage": usage}))

    def send(self, status, text, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass
