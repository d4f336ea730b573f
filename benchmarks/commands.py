"""The commands, as whole processes, for classes of 30, 1,000 and 10,000."""

import csv
import tempfile
from pathlib import Path

from benchmarks.report import publish, seconds
from benchmarks.scratch_site import real_question
from tests.services.site import Site

SIZES = (30, 1000, 10_000)
QUESTIONS = 10


def write_sheet(path: Path, size: int, marked: int) -> Path:
    question, reference, texts = real_question(0, size)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["question", "reference", "answer", "score"])
        writer.writerows(
            [question, reference, text, at % 2 if at < marked else ""] for at, text in enumerate(texts)
        )
    return path


def measure(size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        some, every = (write_sheet(site.folder / f"{count}.csv", size, count) for count in (5, size))
        site.run("migrate")
        site.call("new_class", 0, 0, QUESTIONS, size)
        commands = {
            "`grade`": ["grade", some],
            "`evaluate`": ["evaluate", every],
            "`backup`": ["backup", "site.zip"],
            "`restore`": ["restore", "site.zip", "--replace"],
        }
        return {name: seconds(lambda words=words: site.run(*words)) for name, words in commands.items()}


if __name__ == "__main__":
    tables = [measure(size) for size in SIZES]
    rows = [[name, *(f"{table[name]:.1f}" for table in tables)] for name in tables[0]]
    publish("commands", ["Seconds", *(f"{size:,} students" for size in SIZES)], rows)
