"""`grade` with its default settings against sentence-transformers merely encoding, as whole processes."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import ROOT, dataset, publish
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.slices import slices
from grading.scoring.encoder.store import PINNED_REVISIONS
from shortmark.settings import MODELS_DIR

RIVAL_PYTHON = os.environ.get("SHORTMARK_RIVAL_PYTHON") or ROOT / ".venv-bench" / "bin" / "python"
LANGUAGES = {"mohler2011": "en", "scientsbank": "en", "saf_en": "en", "id_rahutomo": "id"}
WITH_MARKS = "mohler2011"  # also graded with a fifth marked, which brings in the entailment model
CHARACTERS = 200_000  # of each set's answers

Rows = list[dict[str, str]]


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: int


def last_rows(name: str, characters: int) -> Rows:
    """From the end, since the scorer's constants were chosen on each set's first questions."""
    with dataset(f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return next(slices(reversed(rows), lambda row: len(row["answer"]), characters))[::-1]


def run(command: Sequence[str | Path], stdin: Path) -> Usage:
    with stdin.open("rb") as given:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdin=given, cwd=ROOT).pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def rival(rows: Rows, folder: Path) -> Usage:
    (texts := folder / "texts.json").write_text(json.dumps([row["answer"] for row in rows]))
    model = [DEFAULT_ENCODER, PINNED_REVISIONS[DEFAULT_ENCODER]]
    return run([RIVAL_PYTHON, "-m", "benchmarks._rival", *model, folder / "vectors.npy"], texts)


def grade(rows: Rows, language: str, folder: Path, with_marks: bool = False) -> Usage:
    with (sheet := folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(
            row if with_marks and at % 5 == 0 else row | {"score": ""} for at, row in enumerate(rows)
        )
    options = ["--language", language, "--out", str(folder / "graded.csv")]
    return run([sys.executable, "manage.py", "grade", sheet, *options], Path(os.devnull))


def cells(title: str, rows: Rows, theirs: Usage, ours: Usage) -> list[object]:
    return [
        title,
        f"{len(rows):,} × {np.mean([len(row['answer']) for row in rows]):.0f}",
        f"{theirs.seconds:.1f}",
        f"{ours.seconds:.1f}",
        f"**{theirs.seconds / ours.seconds:.1f}×**",
        f"{theirs.processor_seconds / ours.processor_seconds:.1f}×",
        ours.megabytes,
    ]


def main(folder: Path) -> None:
    # Untimed, so that the models are downloaded and both sides' files are in the system's cache.
    run([sys.executable, "manage.py", "prepare_encoder"], Path(os.devnull))
    sample = last_rows(WITH_MARKS, CHARACTERS // 20)
    rival(sample, folder)
    their_vectors = np.load(folder / "vectors.npy")
    os.environ["HF_HUB_OFFLINE"] = "1"  # or the rival would be timed waiting for the hub

    table = []
    for name, language in LANGUAGES.items():
        rows = last_rows(name, CHARACTERS)
        theirs = rival(rows, folder)
        table.append(cells(name, rows, theirs, grade(rows, language, folder)))
        if name == WITH_MARKS:
            ours = grade(rows, language, folder, with_marks=True)
            table.append(cells(f"{name}, a fifth marked", rows, theirs, ours))
    sides = [
        "sentence-transformers, s",
        "`grade`, s",
        "Ratio",
        "Ratio in CPU time",
        "Peak memory of `grade`, MB",
    ]
    publish("throughput", ["Data set", "Answers × mean characters", *sides], table)

    # Last, since a child's peak memory counts what its parent held.
    vectors = load_encoder(DEFAULT_ENCODER, MODELS_DIR).encode([row["answer"] for row in sample])
    cosine = (vectors * their_vectors).sum(axis=1).mean()
    publish(
        "same-vectors", ["Answers", "Mean cosine of the two sides' vectors"], [[len(sample), f"{cosine:.4f}"]]
    )


if __name__ == "__main__":
    os.environ["SHORTMARK_ENCODER"] = DEFAULT_ENCODER
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
