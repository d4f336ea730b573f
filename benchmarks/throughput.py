"""The encoder and `grade` against sentence-transformers, and the memory that scoring takes."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

import django
import numpy as np
from django.conf import settings
from django.core.management import call_command

from benchmarks.report import ROOT, dataset, publish, seconds
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.store import PINNED_REVISIONS

RIVAL_PYTHON = os.environ.get("SHORTMARK_RIVAL_PYTHON") or ROOT / ".venv-bench" / "bin" / "python"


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
    sheet, answers = without_marks("mohler2011.csv", folder)
    results = folder / "rival.npz"
    command = [
        RIVAL_PYTHON,
        "-m",
        "benchmarks._rival",
        DEFAULT_ENCODER,
        PINNED_REVISIONS[DEFAULT_ENCODER],
        results,
    ]
    subprocess.run(command, input=json.dumps(answers), text=True, cwd=ROOT, check=True)
    theirs = np.load(results)
    ours = load_encoder(settings.ENCODER, settings.MODELS_DIR)
    cosine = (ours.encode(answers) * theirs["vectors"]).sum(axis=1).mean()
    grade = partial(call_command, "grade", sheet, no_entailment=True, stdout=io.StringIO())
    timings = [
        ("sentence-transformers, encoding only", theirs["seconds"], ""),
        ("Shortmark's encoder", seconds(lambda: ours.encode(answers)), f"{cosine:.4f}"),
        ("`grade --no-entailment`", seconds(grade), ""),  # once, since a second run would find caches warm
    ]
    rows = [
        [name, f"{len(answers) / taken:.0f}", f"{theirs['seconds'] / taken:.1f}×", note]
        for name, taken, note in timings
    ]
    publish("throughput", ["mohler2011", "Answers a second", "Ratio", "Mean cosine to its vectors"], rows)


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "shortmark.settings", "SHORTMARK_ENCODER": DEFAULT_ENCODER}
    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        memory(Path(scratch))  # first, since a child's peak counts what its parent held
        throughput(Path(scratch))
