"""Students and markers, sending what their browsers would over HTTP to 127.0.0.1."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from html import unescape
from urllib.parse import urlencode

from tests.services.processes import PATIENCE


@dataclass
class Ledger:
    """What the server acknowledged, and how it went."""

    drafts: dict = field(default_factory=dict)  # texts, by enrolment and question
    answers: dict = field(default_factory=dict)
    marks: dict = field(default_factory=dict)  # points and comment, by answer
    seconds: dict = field(default_factory=lambda: defaultdict(list))  # by kind of request
    errors: Counter = field(default_factory=Counter)

    def copy(self):
        return Ledger(self.drafts.copy(), self.answers.copy(), self.marks.copy())

    def missing_from(self, work):
        drafts, answers = (
            {(who, pk): text for who, pk, text in work[kind]} for kind in ("drafts", "answers")
        )
        marks = {pk: (Decimal(points), comment) for pk, points, comment in work["marks"]}
        pairs = [(self.drafts, drafts), (self.answers, answers), (self.marks, marks)]
        return [item for promised, kept in pairs for item in promised.items() - kept.items()]


@dataclass
class Reply:
    status: int
    headers: list
    text: str

    def header(self, name):
        return [value for key, value in self.headers if key.lower() == name]

    def field(self, name):
        return unescape(re.search(rf'name="{name}" value="([^"]*)"', self.text)[1])


class Browser:
    """One connection, kept open. Lighter than a library's client, since it shares the cores with the site."""

    def __init__(self, port, person, ledger):
        self.port, self.enrolment, self.ledger = port, person["enrolment"], ledger
        self.cookies, self.writer = {"sessionid": person["session"]}, None

    async def request(self, kind, path, form=None):
        """Tries until the server answers properly, as the pages do. Each failure is counted."""
        start = time.perf_counter()
        while time.perf_counter() - start < PATIENCE:
            try:
                async with asyncio.timeout(60):
                    reply = await self.exchange(path, form)
                if reply.status < 500:
                    self.ledger.seconds[kind].append(time.perf_counter() - start)
                    return reply
                self.ledger.errors[f"{kind}: {reply.status}"] += 1
            except (OSError, EOFError) as error:
                self.ledger.errors[f"{kind}: {type(error).__name__}"] += 1
            self.close()
            await asyncio.sleep(0.5)
        raise TimeoutError(f"{path} never answered.")

    async def exchange(self, path, form):
        if not self.writer or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = urlencode(form or {})
        self.writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {'; '.join(map('='.join, self.cookies.items()))}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        reply = Reply(int(first.split()[1]), [line.split(": ", 1) for line in lines if ": " in line], "")
        self.cookies.update(cookie.split(";")[0].split("=", 1) for cookie in reply.header("set-cookie"))
        if reply.status < 500:
            reply.text = (await self.reader.readexactly(int(reply.header("content-length")[0]))).decode()
        return reply

    def close(self):
        if self.writer:
            self.writer.close()
            self.writer = None


class Student(Browser):
    async def open(self, assignment):
        self.path, self.sequence, self.versions = f"/assignments/{assignment}/", 0, {}
        self.page = (await self.request("open the page", self.path + "answer/")).field("page")

    async def send(self, kind, texts, **more):
        self.sequence += 1
        form = {"page": self.page, "sequence": self.sequence, **more}
        for pk, text in texts.items():
            form |= {f"text-{pk}": text, f"base-{pk}": self.versions.get(str(pk), 0)}
        reply = await self.request(kind, self.path + "answer/save/", form)
        assert reply.status == 200, reply
        outcome = json.loads(reply.text)
        assert set(outcome["saved"]) == set(map(str, texts)), outcome
        self.versions |= outcome["saved"]
        self.ledger.drafts |= {(self.enrolment, pk): text for pk, text in texts.items()}
        return outcome

    async def save(self, texts):
        await self.send("save", texts)

    async def hand_in(self, texts):
        assert (await self.send("hand in", texts, hand_in="1"))["handed_in"]
        self.ledger.answers |= {(self.enrolment, pk): text for pk, text in texts.items()}
        assert (await self.request("read the receipt", self.path + "receipt/")).status == 200


class Marker(Browser):
    async def mark_next(self, question, reading_time):
        page = await self.request("next answer", f"/questions/{question}/review/")
        assert page.status == 200, page
        if outlook := re.search(r'id="outlook" data-url="(.*?)"', page.text):  # as the page's script does
            assert (await self.request("what is left to read", outlook[1])).status == 200
        await asyncio.sleep(reading_time)
        if found := re.search(r'id="mark" method="post" action="(/answers/(\d+)/)', page.text):
            path, answer = found[1], int(found[2])
            points, comment = answer % 3, f"Read by {self.enrolment}"
            form = {name: page.field(name) for name in ("csrfmiddlewaretoken", "seen")}
            reply = await self.request("mark", path, form | {"give": points, "comment": comment})
            assert reply.status in (302, 409), reply  # 409: another marker came first
            if reply.status == 302:
                self.ledger.marks[answer] = (Decimal(points), comment)
