"""Ways to measure a method on a fully marked course: which marks it is shown, and which answers count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import fmean, mode

import numpy as np

from .methods import Scorer
from .metrics import rounded
from .types import CourseInput, ScorerOutput, ScoringError

PROTOCOLS = {
    "cold": "no marks shown",
    "five": "5 random marks of each question shown",
    "most": "a random 80% of each question's marks shown",
    "fifth": "20% marked, in the method's own review order if it has one; errors over the whole class",
    "fifth-random": "a random 20% marked; errors over the whole class",
    "10-fold": "stratified 10-fold cross-validation",
}
SEEDS = 5
FOLDS = 10


@dataclass(frozen=True, slots=True)
class Run:
    """A value for each answer of the course, question after question."""

    credit: np.ndarray
    low: np.ndarray  # NaN where there is no interval, or no need of one
    high: np.ndarray
    counted: np.ndarray


def runs(protocol: str, course: CourseInput, scorer: Scorer, seeds: int = SEEDS) -> Iterator[Run]:
    """One run for each seed, or a single one where chance plays little or no part."""
    marks = marks_of(course)
    if protocol == "10-fold":
        yield _cross_validated(course, scorer, stratified_folds(marks))
        return
    if protocol == "cold":
        yield _run(course, scorer, np.zeros(len(marks), bool))
        return
    own_order = _review_order(course, scorer) if protocol == "fifth" else None
    for order in [own_order] if own_order else [random_order(course, seed) for seed in range(seeds)]:
        shown = np.concatenate([places < _shown(protocol, len(places)) for places in order])
        run = _run(course, scorer, shown)
        if protocol.startswith("fifth"):
            run = replace(run, credit=np.where(shown, marks, run.credit), counted=np.ones_like(shown))
        yield run


def marks_of(course: CourseInput) -> np.ndarray:
    return np.array([answer.mark for question in course.questions for answer in question.answers], float)


def showing(course: CourseInput, shown: np.ndarray) -> CourseInput:
    """The course with every other mark hidden."""
    each = iter(shown.tolist())
    questions = [
        replace(question, answers=[a if next(each) else a.unmarked() for a in question.answers])
        for question in course.questions
    ]
    return replace(course, questions=questions)


def has_opinions(course: CourseInput) -> bool:
    return any(answer.opinion for question in course.questions for answer in question.answers)


def without_opinions(course: CourseInput) -> CourseInput:
    questions = [
        replace(question, answers=[replace(answer, opinion=None) for answer in question.answers])
        for question in course.questions
    ]
    return replace(course, questions=questions)


def stratified_folds(marks: np.ndarray) -> np.ndarray:
    """Each answer's fold. Dealt out class by class (credit in tenths), so every fold gets its share."""
    order = np.lexsort((np.random.default_rng(0).random(len(marks)), rounded(marks, 0.1)))
    return np.argsort(order) % FOLDS


def baselines(marked: CourseInput) -> dict[str, Scorer]:
    """What needs no reading: the mean, or the commonest, of the marks shown for the question.

    Shown none, they are given the whole course's, which is more than any method knows.
    """
    every_mark = marks_of(marked).tolist()

    def baseline(typical: Callable[[list[float]], float]) -> Scorer:
        def scorer(course: CourseInput) -> list[list[ScorerOutput]]:
            shown = [
                [a.mark for a in question.answers if a.mark is not None] for question in course.questions
            ]
            overall = typical([mark for marks in shown for mark in marks] or every_mark)
            return [
                [ScorerOutput(typical(marks) if marks else overall, "baseline")] * len(question.answers)
                for question, marks in zip(course.questions, shown, strict=True)
            ]

        return scorer

    return {"mean mark": baseline(fmean), "commonest mark": baseline(mode)}


def _shown(protocol: str, answers: int) -> int:
    fifth = max(1, round(answers / 5))
    return {"five": 5, "most": answers - fifth}.get(protocol, fifth)


def random_order(course: CourseInput, seed: int) -> list[np.ndarray]:
    random = np.random.default_rng(seed)
    return [random.permutation(len(question.answers)) for question in course.questions]


def _review_order(course: CourseInput, scorer: Scorer) -> list[np.ndarray] | None:
    """Each answer's place in the order that the scorer gives before any mark, if it gives one."""
    try:
        cold = scorer(showing(course, np.zeros(len(marks_of(course)), bool)))
    except ScoringError:  # it needs marks
        return None
    ranks = [np.array([each.review_rank for each in question], float) for question in cold]
    if np.isnan(np.concatenate(ranks)).all():
        return None
    return [np.argsort(np.argsort(each, kind="stable")) for each in ranks]


def _run(course: CourseInput, scorer: Scorer, shown: np.ndarray) -> Run:
    suggestions = [each for question in scorer(showing(course, shown)) for each in question]
    credit, low, high = np.array([(each.credit, each.low, each.high) for each in suggestions], float).T
    low[shown] = high[shown] = np.nan
    return Run(credit, low, high, ~shown)


def _cross_validated(course: CourseInput, scorer: Scorer, folds: np.ndarray) -> Run:
    values = np.zeros((3, len(folds)))
    for fold in np.unique(folds):
        run = _run(course, scorer, folds != fold)
        values[:, run.counted] = np.array([run.credit, run.low, run.high])[:, run.counted]
    credit, low, high = values
    return Run(credit, low, high, np.ones(len(folds), bool))
