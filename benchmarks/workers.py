"""What a second worker adds. Each is held to one core; PostgreSQL and Redis share the same two."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psycopg2

from benchmarks.report import publish
from tests.services.processes import until
from tests.services.servers import PostgreSQL, Redis, running
from tests.services.site import Site

QUESTIONS, STUDENTS, ROUNDS = 10, 300, 3
# All but the entailment stage, which follows once the suggestions are shown.
PENDING = "SELECT count(*) FROM grading_scoringrequest WHERE priority < 3"


def answers_per_second(folder: Path, database: PostgreSQL, broker: Redis, cores: list[int]) -> float:
    with (
        Site.in_production(folder, database, broker) as site,
        closing(psycopg2.connect(site.environment["DATABASE_URL"])) as connection,
    ):
        connection.autocommit = True
        cursor = connection.cursor()

        def count(query: str) -> int:
            cursor.execute(query)
            return cursor.fetchone()[0]

        for core in cores:
            site.start("worker", "--processes=1", prefix=["taskset", "--cpu-list", core])
        site.start("beat")
        site.call("new_class", 0, 0, QUESTIONS, 5)  # so that each worker has loaded what it needs
        ready = "SELECT count(*) FROM grading_worker WHERE encoder <> ''"
        until(lambda: count(ready) == len(cores), "the workers")
        until(lambda: not count("SELECT count(*) FROM grading_scoringrequest"), "the first answers")

        before = count("SELECT count(*) FROM grading_suggestion")
        # The workers wait at this lock until the answers are in and the process that added them has gone.
        cursor.execute("BEGIN; LOCK grading_questionscoring")
        site.call("new_class", 0, 0, QUESTIONS, STUDENTS)
        cursor.execute("COMMIT")
        until(lambda: count("SELECT count(leased_until) FROM grading_questionscoring"), "work", pause=0.01)
        start = time.perf_counter()
        until(lambda: not count(PENDING), "scoring to end")
        return (count("SELECT count(*) FROM grading_suggestion") - before) / (time.perf_counter() - start)


if __name__ == "__main__":
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)
    rates: dict[int, list[float]] = {1: [], 2: []}
    with running(PostgreSQL) as database:
        for _ in range(ROUNDS):
            for workers, found in rates.items():
                with TemporaryDirectory() as folder, running(Redis) as broker:
                    found.append(answers_per_second(Path(folder), database, broker, cores[:workers]))
    rows = [
        [
            workers,
            f"{median(found):,.0f}",
            f"{min(found):,.0f} to {max(found):,.0f}",
            f"{median(found) / median(rates[1]):.2f}x",
        ]
        for workers, found in rates.items()
    ]
    publish("workers", ["Workers", "Answers per second", f"Range of {ROUNDS} runs", "Against one"], rows)
