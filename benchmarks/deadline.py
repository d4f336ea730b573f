"""A deadline night, on loopback: `python -m benchmarks.deadline [production|default] [STUDENTS]`.

Every student opens the page, saves every ten seconds, and hands in ten answers within the same minute.
"""

import asyncio
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.report import publish
from tests.services.people import Ledger, Marker, Student
from tests.services.processes import until
from tests.services.servers import PostgreSQL, Redis, running
from tests.services.site import Site
from tests.services.texts import answer_to

QUESTIONS, MARKERS, EARLY = 10, 5, 30
SAVE_EVERY, READING_TIME = 10, 3  # seconds
OPENING, WRITING, LAST_MINUTE = 20, 20, 60  # seconds of each stage


@contextmanager
def production(folder: Path) -> Iterator[Site]:
    with (
        running(PostgreSQL) as database,
        running(Redis) as broker,
        Site.in_production(folder, database, broker) as site,
    ):
        site.start("worker", "--processes=2")
        site.start("beat")
        site.start("web")
        yield site


@contextmanager
def default(folder: Path) -> Iterator[Site]:
    with Site(folder) as site:
        site.start("serve", "--no-sample")
        yield site


async def night(port: int, plan: dict, ledger: Ledger) -> None:
    start = time.monotonic()

    async def at(second: float) -> None:
        await asyncio.sleep(start + second - time.monotonic())

    async def write(number: int, person: dict) -> None:
        student, chance = Student(port, person, ledger), Random(number)
        texts = [(pk, answer_to(position, number)) for position, pk in enumerate(plan["questions"])]
        opens, hands_in = chance.uniform(0, OPENING), OPENING + WRITING + chance.uniform(0, LAST_MINUTE)
        await at(opens)
        await student.open(plan["assignment"])
        for save in range(1, int((hands_in - opens) // SAVE_EVERY) + 1):
            await at(opens + save * SAVE_EVERY)
            pk, text = texts[save % QUESTIONS]
            await student.save({pk: text[:-save]})
        await at(hands_in)
        await student.hand_in(dict(texts))
        student.close()

    async def mark(number: int, person: dict) -> None:
        marker = Marker(port, person, ledger)
        await at(number * READING_TIME / MARKERS)
        while time.monotonic() - start < OPENING + WRITING + LAST_MINUTE:
            await marker.mark_next(plan["questions"][number], READING_TIME)
        marker.close()

    students = [write(*each) for each in enumerate(plan["students"])]
    await asyncio.gather(*students, *(mark(*each) for each in enumerate(plan["markers"])))


def times(seconds: list[float]) -> list[str]:
    figures = median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds)
    return [f"{len(seconds):,}", *(f"{1000 * each:,.0f} ms" for each in figures)]


def measure(set_up: str, students: int) -> None:
    ledger = Ledger()
    with (
        TemporaryDirectory() as folder,
        {"production": production, "default": default}[set_up](Path(folder)) as site,
    ):
        plan = site.call("new_class", students, MARKERS, QUESTIONS, EARLY)
        until(lambda: not site.call("work_of", plan["assignment"])["pending"], "the early answers", pause=2)
        asyncio.run(night(site.port, plan, ledger))
        ended, waiting = time.monotonic(), site.health()["waiting_answers"]
        while site.health()["waiting_answers"] and time.monotonic() - ended < 600:
            time.sleep(1)
        catching_up = time.monotonic() - ended
        work = site.call("work_of", plan["assignment"])
    every = [each for seconds in ledger.seconds.values() for each in seconds]
    rows = [[kind.capitalize(), *times(seconds)] for kind, seconds in sorted(ledger.seconds.items())]
    header = [f"{students:,} students", "Requests", "Median", "95th percentile", "Longest"]
    publish(f"deadline-{set_up}", header, [*rows, ["All", *times(every)]])
    header = [
        "Errors",
        "Texts and marks lost",
        "Answers handed in",
        "Scored by the deadline",
        "The rest scored in",
        "Never scored",
    ]
    handed_in, lost = len(ledger.answers), ledger.missing_from(work)
    never = len(work["unscored"] + work["failed"])
    row = [
        ledger.errors.total(),
        len(lost),
        f"{handed_in:,}",
        f"{handed_in - waiting:,}",
        f"{catching_up:.0f} s",
        never,
    ]
    publish(f"deadline-{set_up}-outcome", header, [row])
    if ledger.errors or lost or never:
        sys.exit(f"The night did not go well. Errors: {dict(ledger.errors)}")


if __name__ == "__main__":
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    for set_up, students in {"production": 1000, "default": 300}.items():
        if sys.argv[1:2] in ([], [set_up]):
            measure(set_up, int(sys.argv[2]) if sys.argv[2:] else students)
