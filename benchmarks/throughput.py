"""The encoder and `grade` against sentence-transformers, their memory, and the time of a refresh."""

import csv
import io
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import django
import numpy as np
from django.conf import settings
from django.core.management import call_command

from benchmarks.report import ROOT, dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from grading.scoring import adaptive
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.store import PINNED_REVISIONS
from grading.scoring.sts import Corpus
from grading.scoring.types import Answer
from grading.sheets import course_of

ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def without_marks(name: str, folder: Path) -> tuple[Path, list[str]]:
    """A copy of a data set in which every answer is still to be scored, and its answers."""
    with dataset(name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with (folder / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"score": ""} for row in rows)
    return folder / name, [row["answer"] for row in rows]


def memory(folder: Path) -> None:
    rows = []
    for name, options in product(("mohler2011.csv", "saf_en.csv"), (["--no-entailment"], [])):
        sheet, answers = without_marks(name, folder)
        start = time.perf_counter()
        command = [sys.executable, ROOT / "manage.py", "grade", sheet, "--out", folder / "out.csv", *options]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        if status:
            sys.exit("grade failed.")
        taken, length = time.perf_counter() - start, np.mean([len(answer) for answer in answers])
        about = [sheet.stem, f"{len(answers):,} × {length:.0f}", "no" if options else "yes"]
        rows.append([*about, f"{taken:.1f}", usage.ru_maxrss // 1024])
    header = ["Data set", "Answers × mean characters", "Entailment", "Seconds", "Peak memory, MB"]
    publish("grade-process", header, rows)


def throughput(folder: Path) -> None:
    from sentence_transformers import SentenceTransformer

    sheet, answers = without_marks("mohler2011.csv", folder)
    theirs = SentenceTransformer(DEFAULT_ENCODER, revision=PINNED_REVISIONS[DEFAULT_ENCODER], device="cpu")
    ours = load_encoder(settings.ENCODER, settings.MODELS_DIR)
    cosines = (ours.encode(answers) * theirs.encode(answers, normalize_embeddings=True)).sum(axis=1)
    contenders = {
        "sentence-transformers, encoding only": partial(theirs.encode, answers),
        "Shortmark's encoder": partial(ours.encode, answers),
        "`grade --no-entailment`": partial(
            call_command, "grade", sheet, no_entailment=True, stdout=io.StringIO()
        ),
    }
    times = [
        seconds(work) for work in contenders.values()
    ]  # once, since a second `grade` would find caches warm
    rows = [
        [name, f"{len(answers) / own:.0f}", f"{times[0] / own:.1f}×", cosine]
        for name, own, cosine in zip(contenders, times, ["", f"{cosines.mean():.4f}", ""], strict=True)
    ]
    publish("throughput", ["mohler2011", "Answers a second", "Ratio", "Mean cosine to its vectors"], rows)


def refreshing() -> None:
    """No public question has so many answers, so one is given those of all the others."""
    course = course_of(read_answer_sheet(dataset("scientsbank.csv").read_bytes()))
    texts = list(dict.fromkeys(answer.text for each in course.questions for answer in each.answers))
    question = replace(course.questions[0], answers=[Answer(text) for text in texts[:10_000]])
    encoder, texts = load_encoder(settings.ENCODER, settings.MODELS_DIR), adaptive.texts_to_read(question)
    readings = dict(zip(texts, adaptive.read(question, texts, encoder, Corpus.of(course)), strict=True))
    prior, rows = adaptive.load_prior(encoder.folder), []
    for size, marked in ((1_000, 20), (1_000, 500), (10_000, 20), (10_000, 5_000)):
        answers = [
            Answer(each.text, at % 2 if at < marked else None) for at, each in enumerate(question.answers)
        ]
        work = partial(adaptive.refresh, replace(question, answers=answers[:size]), readings, [], prior)
        taken = np.median([seconds(work) for _ in range(ROUNDS)])
        tracemalloc.start()
        work()
        rows.append(
            [f"{size:,}", f"{marked:,}", f"{1000 * taken:.0f}", tracemalloc.get_traced_memory()[1] >> 20]
        )
        tracemalloc.stop()
    publish("refresh-scorer", ["Distinct answers", "Marked", "Milliseconds", "Peak memory, MB"], rows)


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "shortmark.settings", "SHORTMARK_ENCODER": DEFAULT_ENCODER}
    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        memory(Path(scratch))  # first, since a child's peak counts what its parent held
        throughput(Path(scratch))
    refreshing()
