"""How soon the commands start, how soon a hand-in has its suggestion, and the memory that `serve` takes."""

import asyncio
import re
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.report import publish, seconds
from tests.services.people import Ledger, Student
from tests.services.processes import until
from tests.services.site import Site
from tests.services.texts import answer_to

RUNS = 5
UNSCORED = "SELECT 1 FROM courses_answer WHERE id NOT IN (SELECT answer_id FROM grading_suggestion)"
PENDING = "SELECT 1 FROM grading_scoringrequest"


def wait_until_none(site: Site, query: str) -> None:
    with closing(sqlite3.connect(site.data / "shortmark.sqlite3")) as database:
        until(lambda: not database.execute(query).fetchall(), "the worker", pause=0.01)


def restart(site: Site) -> float:
    site.processes[-1].kill()
    return seconds(lambda: site.start("serve"))


async def hand_in(site: Site, course: dict, number: int) -> float:
    student = Student(site.port, course["students"][number], Ledger())
    await student.open(course["assignment"])
    start = time.perf_counter()
    await student.hand_in({course["questions"][0]: answer_to(0, number)})
    wait_until_none(site, UNSCORED)
    student.close()
    return time.perf_counter() - start


def one_answer(site: Site, earlier: int) -> float:
    course, times = site.call("new_class", RUNS, 0, 1, earlier), []
    for number in range(RUNS):
        wait_until_none(site, PENDING)
        times.append(asyncio.run(hand_in(site, course, number)))
    return median(times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        times = {"`manage.py --help`": median(seconds(lambda: site.run("--help")) for _ in range(RUNS))}
        site.start("serve")
        times["A second `serve`, until it answers"] = median(restart(site) for _ in range(RUNS))
        for earlier in (30, 1000):
            times[f"From a hand-in to its suggestion, after {earlier:,} others"] = one_answer(site, earlier)
        status = Path(f"/proc/{site.processes[-1].running.pid}/status").read_text()
    rows = [[name, f"{each:.2f} s"] for name, each in times.items()]
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) // 1024
    publish(
        "startup", ["What", "Takes"], [*rows, ["Peak memory of that `serve`, with both models", f"{peak} MB"]]
    )
