"""The protocol `ticks`: how many suggested ticks are right, and what the rubric adds to the marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .methods import Scorer
from .metrics import pearson
from .protocols import SEEDS, marks_of, random_order, showing
from .types import CourseInput

MARKS_SHOWN = (0, 10, 20)  # of each question


class TickRun(NamedTuple):
    """A row for each answer of the course, question after question."""

    counted: np.ndarray  # the hidden answers of the questions that have a rubric
    verdicts: np.ndarray  # how many items its marker ticked or left
    right: np.ndarray  # how many of those were suggested as the marker did
    commonest: np.ndarray  # and how many the item's commonest verdict gets right
    marks: np.ndarray
    with_rubric: np.ndarray  # the mean credit
    without_rubric: np.ndarray


def has_ticks(course: CourseInput) -> bool:
    return any(answer.ticked or answer.unticked for each in course.questions for answer in each.answers)


def without_rubrics(course: CourseInput) -> CourseInput:
    return replace(course, questions=[replace(question, rubric=None) for question in course.questions])


def tick_runs(course: CourseInput, scorer: Scorer, count: int, seeds: int = SEEDS) -> Iterator[TickRun]:
    """With so many random answers of each question marked."""
    for seed in range(seeds if count else 1):
        yield tick_run(course, scorer, np.concatenate(random_order(course, seed)) < count)


def tick_run(course: CourseInput, scorer: Scorer, shown: np.ndarray) -> TickRun:
    seen = showing(course, shown)
    plain = without_rubrics(seen)
    suggested = scorer(seen)
    counts = []
    for question, its_seen, suggestions in zip(course.questions, seen.questions, suggested, strict=True):
        # Shown no verdict on an item, the baseline is given them all, which is more than the scorer knows.
        usual = {}
        for item in question.rubric.items if question.rubric else ():
            known = [a for a in its_seen.answers if item.id in a.ticked | a.unticked] or question.answers
            usual[item.id] = sum((item.id in a.ticked) - (item.id in a.unticked) for a in known) > 0
        for answer, suggestion in zip(question.answers, suggestions, strict=True):
            ticks = [tick for tick in suggestion.ticks if tick.item in answer.ticked | answer.unticked]
            right = sum(tick.is_ticked == (tick.item in answer.ticked) for tick in ticks)
            commonest = sum(usual[tick.item] == (tick.item in answer.ticked) for tick in ticks)
            counts.append((len(suggestion.ticks), len(ticks), right, commonest))
    items, verdicts, right, commonest = np.array(counts).T
    with_rubric, without = (
        np.array([s.credit for own in each for s in own]) for each in (suggested, scorer(plain))
    )
    return TickRun(~shown & (items > 0), verdicts, right, commonest, marks_of(course), with_rubric, without)


def tick_figures(runs: Sequence[TickRun], among: np.ndarray | None = None) -> dict[str, float | None]:
    """The mean over the runs, for all the answers or for those of these indexes."""
    each = []
    for run in runs:
        at = np.flatnonzero(run.counted) if among is None else among[run.counted[among]]
        verdicts = run.verdicts[at].sum()
        each.append(
            {
                "count": len(at),
                "ticks_right": run.right[at].sum() / verdicts if verdicts else None,
                "ticks_commonest": run.commonest[at].sum() / verdicts if verdicts else None,
                "pearson": pearson(run.with_rubric[at], run.marks[at]),
                "pearson_no_rubric": pearson(run.without_rubric[at], run.marks[at]),
            }
        )
    defined = {name: [x for figures in each if (x := figures[name]) is not None] for name in each[0]}
    return {name: float(np.mean(values)) if values else None for name, values in defined.items()}
