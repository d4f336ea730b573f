"""A class at work in the background, while a test breaks things."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.services.people import Ledger, Marker, Student
from tests.services.processes import until
from tests.services.texts import answer_to

STUDENTS, SEATS, MARKERS, QUESTIONS = 600, 3, 2, 3
PAUSE = 0.25  # seconds between one person's requests


class Evening:
    """Students take turns at a few seats. Each text is sent once, so nothing would make up for its loss."""

    def __init__(self, site):
        self.site, self.ledger, self.is_over = site, Ledger(), False
        self.plan = site.call("new_class", STUDENTS, MARKERS, QUESTIONS, 30)
        self.queue = enumerate(self.plan["students"])
        self.planted = []  # texts for the next students to hand in as their first answer

    def __enter__(self):
        self.thread = ThreadPoolExecutor(1)
        self.running = self.thread.submit(asyncio.run, self.everyone())
        try:
            self.goes_on()
        except BaseException:
            self.is_over = True
            raise
        return self

    def __exit__(self, kind, *error):
        self.is_over = True
        self.thread.shutdown(wait=not kind)
        if not kind:
            self.running.result()

    def goes_on(self, meanwhile=lambda: None):
        """Wait until more hand-ins and more marks have been acknowledged."""
        answers, marks = len(self.ledger.answers) + 4 * QUESTIONS, len(self.ledger.marks) + 3

        def has_moved():
            meanwhile()
            assert not self.running.done(), self.running.result()
            return len(self.ledger.answers) >= answers and len(self.ledger.marks) >= marks

        until(has_moved, "more hand-ins and marks")

    def settled(self):
        """The class's work once every answer has a verdict. Nothing acknowledged may be missing."""
        until(lambda: not self.site.health().get("waiting_answers", True), "scoring to end", pause=0.5)
        work = self.site.call("work_of", self.plan["assignment"])
        assert self.ledger.missing_from(work) == []
        assert work["unscored"] == [] and work["methods"] == ["adaptive"]
        assert len({(who, question) for who, question, _ in work["answers"]}) == len(work["answers"])
        return work

    async def everyone(self):
        await asyncio.gather(*(self.seat() for _ in range(SEATS)), *map(self.mark, self.plan["markers"]))

    async def seat(self):
        for number, person in self.queue:
            if self.is_over:
                return
            student = Student(self.site.port, person, self.ledger)
            await student.open(self.plan["assignment"])
            texts = {pk: answer_to(position, number) for position, pk in enumerate(self.plan["questions"])}
            if planted := self.planted and self.planted.pop():
                texts[self.plan["questions"][0]] = planted
            if planted or number % 2:
                await student.hand_in(texts)
            else:
                for pk, text in texts.items():
                    await student.save({pk: text})
                    await asyncio.sleep(PAUSE)
            student.close()
            await asyncio.sleep(PAUSE)

    async def mark(self, person):
        marker = Marker(self.site.port, person, self.ledger)
        for question in cycle(self.plan["questions"]):
            if self.is_over:
                break
            await marker.mark_next(question, 4 * PAUSE)
        marker.close()
