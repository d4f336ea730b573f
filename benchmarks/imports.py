"""Import 5,000 and 50,000 marked answers through the pages, each in a process and a database of its own."""

import multiprocessing
import os
import random
import sqlite3
import tempfile
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.report import publish
from courses.formats.table import write_table

QUESTIONS = 10
SIZES = (5_000, 50_000)


def write_sheet(folder: str, answers: int, kind: str) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 8))) for _ in range(5_000)]
    header = ["student", "email", "question", "reference", "answer", "score", "max_score"]
    rows = (
        [
            *(f"Student {student}", f"s{student}@example.org"),
            *(f"What is idea {question}?", " ".join(words[question * 12 : question * 12 + 12])),
            *(" ".join(chance.choices(words, k=20)), chance.randint(0, 4) / 2, 2),
        ]
        for student in range(answers // QUESTIONS)
        for question in range(QUESTIONS)
    )
    Path(folder, "answers").write_bytes(write_table(header, rows, kind))


def watch_lock(path: str, waits: list[float], stop: threading.Event) -> None:
    """Ask for the write lock again and again, as a student's save would."""
    database = sqlite3.connect(path, timeout=60, isolation_level=None)
    while not stop.wait(0.02):
        start = time.perf_counter()
        database.executescript("BEGIN IMMEDIATE; COMMIT")
        waits.append(time.perf_counter() - start)


def measure(folder: str, answers: int) -> tuple[float, float, float]:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="shortmark.settings", SHORTMARK_DATA=folder, SHORTMARK_SECRET_KEY=folder
    )
    for name in ("DATABASE_URL", "CELERY_BROKER_URL"):
        os.environ.pop(name, None)
    import django

    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    from courses.models import Course, Role
    from grading.models import Mark, Upload
    from grading.transfer.tasks import import_upload
    from tests.cast import enrol

    def import_file(instructor: str) -> None:
        course, client = Course.objects.create(title="Large"), Client(SERVER_NAME="localhost")
        client.force_login(enrol(course, instructor, Role.INSTRUCTOR).user)
        with open(f"{folder}/answers", "rb") as file:
            preview = client.post(reverse("transfer", args=[course.pk]), {"file": file}).url
        client.post(preview, form_values(client.get(preview).text) | {"confirm": ""})
        import_upload(Upload.objects.get(course=course).pk)
        assert Mark.objects.filter(answer__question__assignment__course=course).count() == answers

    call_command("migrate", verbosity=0)
    Client(SERVER_NAME="localhost").get(reverse("account_login"))  # loads what every page needs
    waits, stop = [0.0], threading.Event()
    watcher = threading.Thread(
        target=watch_lock, args=(settings.DATABASES["default"]["NAME"], waits, stop), daemon=True
    )
    watcher.start()
    start = time.perf_counter()
    import_file("ines")
    seconds = time.perf_counter() - start
    stop.set()
    watcher.join()

    tracemalloc.start()  # in a run of its own, since tracing is slow
    import_file("otto")
    return seconds, tracemalloc.get_traced_memory()[1] / 2**20, max(waits)


def form_values(html: str) -> dict[str, str]:
    """What a browser would send for the preview as it stands."""
    from bs4 import BeautifulSoup

    form = BeautifulSoup(html, "html.parser").select_one("#preview")
    chosen = {option.parent["name"]: option["value"] for option in form.select("option[selected]")}
    return chosen | {field["name"]: field["value"] for field in form.select("input[value]")}


def main() -> None:
    rows = []
    for kind in ("csv", "xlsx"):
        results = []
        for answers in SIZES:
            context = multiprocessing.get_context("spawn")
            with (
                tempfile.TemporaryDirectory() as folder,
                ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
            ):
                pool.submit(write_sheet, folder, answers, kind).result()
                seconds, memory, wait = pool.submit(measure, folder, answers).result()
            results.append((seconds, memory))
            ratios = [f"{now / small:.1f}x" for now, small in zip(results[-1], results[0], strict=True)]
            rows.append(
                [
                    kind,
                    f"{answers:,}",
                    f"{seconds:.1f} s",
                    ratios[0],
                    f"{memory:.0f} MB",
                    ratios[1],
                    f"{wait:.1f} s",
                ]
            )
    header = [
        "File",
        "Answers",
        "Time",
        "Against 5,000",
        "Memory",
        "Against 5,000",
        "Longest wait of a writer",
    ]
    publish("imports", header, rows)


if __name__ == "__main__":
    main()
