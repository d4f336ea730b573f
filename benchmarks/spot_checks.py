"""Whether a spot check's bound holds on real answers, with the default scorer's real suggestions."""

# ruff: noqa: E402
import os
from decimal import Decimal
from functools import cache

import django
import numpy as np

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")
django.setup()

from benchmarks.accuracy import LANGUAGES, SCALE, DataSet
from benchmarks.report import publish
from courses.models import Question, Step
from grading.finishing.bound import is_off, most_off
from grading.finishing.statements import usual_size
from grading.scoring.protocols import showing

POOLS = (30, 100, 300, 1000)
RUNS = 1000
MOST_CHECKS = 5
MARKED_FIRST = 5  # answers of each question
TOLERANCE = 20

bound = cache(most_off)


def misses(data: DataSet) -> np.ndarray:
    """For each unmarked, unflagged answer, whether its rounded suggestion is off."""
    random = np.random.default_rng(0)
    shown = np.concatenate([random.permutation(len(answers)) < MARKED_FIRST for answers in data.questions])
    suggestions = [each for own in data.adaptive.suggest(showing(data.course, shown)) for each in own]
    step = Step.ALL_OR_NOTHING if len(set(data.marks)) == 2 else Step.HALF
    question = Question(points=Decimal(SCALE), step=step)
    return np.array(
        [
            is_off(Decimal(f"{mark:.2f}"), question.points_for(suggestion.credit), question.points, TOLERANCE)
            for row, mark, suggestion, is_shown in zip(data.rows, data.marks, suggestions, shown, strict=True)
            if row.text.strip() and not is_shown and not suggestion.flags
        ]
    )


def check_repeatedly(pool: np.ndarray, random: np.random.Generator) -> list[tuple[int, int, int]]:
    """For each check: its bound, how many of the rest are truly off, and their number."""
    outcomes: list[tuple[int, int, int]] = []
    while len(outcomes) < MOST_CHECKS and (size := usual_size(len(pool))):
        sample, rest = np.split(random.permutation(pool), [size])
        claimed = bound(len(pool), size, int(sample.sum()), len(outcomes) + 1)
        outcomes.append((claimed, int(rest.sum()), len(rest)))
        pool = rest  # the sample is now marked
    return outcomes


def row(name: str, off: np.ndarray, size: int) -> list[object]:
    random = np.random.default_rng(size)
    runs = [check_repeatedly(random.choice(off, size, replace=False), random) for _ in range(RUNS)]
    claimed, true, rest = np.array([run[0] for run in runs]).T
    always = np.mean([all(true <= claimed for claimed, true, _ in run) for run in runs])
    shares = (np.mean(true / rest), np.mean(claimed / rest), np.mean(true <= claimed), always)
    return [name, f"{size:,}", usual_size(size), len(runs[0]), *(f"{share:.1%}" for share in shares)]


def main() -> None:
    sets = {name: DataSet(name) for name in LANGUAGES}
    rows = []
    for name, data in sets.items():
        data.leave_out_of(list(sets.values()))
        off = misses(data)
        rows += [row(name, off, size) for size in POOLS]
    header = ["Data set", "Pool", "Sample", "Checks", "Truly off", "First bound", "First held", "All held"]
    publish("spot-checks", header, rows)


if __name__ == "__main__":
    main()
