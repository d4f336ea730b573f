"""Importing this sets Django up on an empty data folder, which is removed at exit."""

import atexit
import csv
import os
import shutil
import tempfile
from random import Random

from django.core.management import call_command

from benchmarks.report import dataset
from shortmark.readiness import load_settings

os.environ |= {
    "DJANGO_SETTINGS_MODULE": "shortmark.settings",
    "SHORTMARK_DATA": tempfile.mkdtemp(prefix="shortmark-bench-"),
    "SHORTMARK_SECRET_KEY": "for benchmarks",
    "DATABASE_URL": "",
    "CELERY_BROKER_URL": "",
    "SHORTMARK_URL": "",
}
atexit.register(shutil.rmtree, os.environ["SHORTMARK_DATA"], ignore_errors=True)
load_settings()
call_command("migrate", verbosity=0)


def real_question(number: int, answers: int) -> tuple[str, str, list[str]]:
    """A question of beetle, its reference and that many distinct answers, some joined from two."""
    with dataset("beetle.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    chosen = list(dict.fromkeys(row["question_id"] for row in rows))[number]
    own = [row for row in rows if row["question_id"] == chosen]
    texts, random = dict.fromkeys(row["answer"] for row in own), Random(number)
    while len(texts) < answers:
        texts[f"{random.choice(own)['answer']} {random.choice(rows)['answer']}"] = None
    return own[0]["question"], own[0]["reference"].partition(" ||| ")[0], list(texts)[:answers]


def score_first_pass() -> None:
    """All pending work but what follows once suggestions are shown."""
    from grading.models import Priority, ScoringRequest
    from grading.pipeline.work import work_once

    while work_once():
        ScoringRequest.objects.filter(priority=Priority.IDLE).delete()
