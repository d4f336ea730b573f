"""The figures of `evaluate`: each method's agreement with a fully marked spreadsheet, on a 0–5 scale."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from courses.formats.answer_sheet import AnswerSheet
from courses.formats.sheet_questions import SheetQuestion
from grading.management.sheets import marking_steps
from grading.scoring.finish import Finished
from grading.scoring.metrics import agreement, pearson
from grading.scoring.protocols import Run
from grading.scoring.stopping import Target
from grading.scoring.tick_protocol import TickRun, tick_figures

SCALE = 5
RESAMPLES = 1000

Figures = dict[str, float | None]


class Part(NamedTuple):
    level: str  # pooled, assignment or question
    name: str


class Evaluation:
    def __init__(self, sheet: AnswerSheet, step: Decimal | None = None) -> None:
        sizes = [len(question.answers) for question in sheet.questions]
        self._question = np.repeat(np.arange(len(sizes)), sizes)
        self._marks, *self._graders = (_scaled(sheet, column) for column in ("score", "grader1", "grader2"))
        steps = [step] * len(sizes) if step else rounding_steps(sheet.questions)
        self._steps = np.repeat(
            [float(SCALE * step / q.max_score) for step, q in zip(steps, sheet.questions, strict=True)], sizes
        )
        members: dict[Part, list[int]] = {Part("pooled", ""): list(range(len(self._marks)))}
        for number, (question, end) in enumerate(zip(sheet.questions, accumulate(sizes), strict=True)):
            name = question.id or f"{number + 1}. {' '.join(question.text.split())[:60]}"
            own = range(end - sizes[number], end)
            if question.assignment:
                members.setdefault(Part("assignment", question.assignment), []).extend(own)
                name = f"{question.assignment} / {name}"
            members.setdefault(Part("question", name), []).extend(own)
        self._parts = {part: np.array(indices) for part, indices in members.items()}

    def of_method(self, runs: Sequence[Run], levels: Sequence[str]) -> Iterator[tuple[Part, Figures]]:
        """Each figure is the mean over the runs in which it is defined."""
        for part, answers in self._parts.items():
            if part.level in levels:
                each = [self._figures(run, answers[run.counted[answers]], part) for run in runs]
                yield part, {name: _mean([figures[name] for figures in each]) for name in each[0]}

    def of_ticks(self, runs: Sequence[TickRun], levels: Sequence[str]) -> Iterator[tuple[Part, Figures]]:
        for part, answers in self._parts.items():
            if part.level in levels:
                yield part, tick_figures(runs, answers)

    def of_graders(self, levels: Sequence[str]) -> Iterator[tuple[Part, Figures]]:
        first, second = self._graders
        for part, answers in self._parts.items():
            both = answers[~np.isnan(first[answers] + second[answers])]
            if part.level in levels and len(both):
                yield part, asdict(agreement(first[both], second[both], self._steps[both]))

    def _figures(self, run: Run, answers: np.ndarray, part: Part) -> Figures:
        suggested, marks = SCALE * run.credit[answers], self._marks[answers]
        figures = asdict(agreement(suggested, marks, self._steps[answers]))
        figures["rmse_noise"] = (
            rmse_noise(suggested - marks, self._question[answers]) if part.level == "pooled" else None
        )
        low, high = SCALE * run.low[answers], SCALE * run.high[answers]
        inside = (low - 1e-9 <= marks) & (marks <= high + 1e-9)
        figures["coverage"] = _mean(inside[~np.isnan(low)].tolist())
        for name, grader in zip(("pearson_grader1", "pearson_grader2"), self._graders, strict=True):
            given = ~np.isnan(grader[answers])
            figures[name] = pearson(suggested[given], grader[answers][given])
        return figures


def finish_figures(end: Finished) -> Figures:
    return {
        "count": end.answers,
        "read": end.read / end.answers,
        "off": end.off / end.answers,
        "expected_off": end.expected_off / end.answers,
        "accuracy": end.exact / end.accepted if end.accepted else None,
        "lose_points": end.lose_points / end.deserve_full if end.deserve_full else None,
    }


def finish_sentence(target: Target, end: Finished) -> str:
    title = "Accepting only full marks" if target is Target.FULL_MARKS else f"Target {target}% off"
    reading = f"{title}: you read {end.read} of {end.answers} answers ({end.read / end.answers:.0%})"
    if not end.accepted:
        return f"{reading}, and accept none unread."
    return (
        f"{reading}, and accept {end.accepted} unread.\n"
        f"  Marks that are off: {end.off} ({end.off / end.answers:.1%}). "
        f"Shortmark expected {end.expected_off:.0f}.\n"
        f"  Unread answers that get exactly your mark: {end.exact} of {end.accepted}.\n"
        f"  Unread answers that deserve full marks but lose points: {end.lose_points} of {end.deserve_full}."
    )


def rounding_steps(questions: Sequence[SheetQuestion]) -> list[Decimal]:
    """In points. With steps under a tenth of the points, almost no suggestion would count as exact."""
    return [max(step, q.max_score / 10) for step, q in zip(marking_steps(questions), questions, strict=True)]


def rmse_noise(errors: np.ndarray, question: np.ndarray) -> float | None:
    """Half the width of a 95% bootstrap interval of the RMSE, resampling whole questions."""
    _, question, counts = np.unique(question, return_inverse=True, return_counts=True)
    if len(counts) < 2:
        return None
    picks = np.random.default_rng(0).integers(len(counts), size=(RESAMPLES, len(counts)))
    squares = np.bincount(question, errors**2)
    low, high = np.percentile(np.sqrt(squares[picks].sum(axis=1) / counts[picks].sum(axis=1)), [2.5, 97.5])
    return float(high - low) / 2


def _scaled(sheet: AnswerSheet, column: str) -> np.ndarray:
    """A column of marks, with NaN where there is none."""
    points = [(getattr(a, column), q.max_score) for q in sheet.questions for a in q.answers]
    given, most = np.array(points, float).T
    return SCALE * given / most


def _mean(values: Sequence[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return sum(defined) / len(defined) if defined else None
