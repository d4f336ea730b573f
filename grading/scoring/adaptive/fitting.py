"""Fit a prior to marked courses: a ridge regression in which each course counts alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from grading.scoring.adaptive.cohort import Cohort, Columns
from grading.scoring.adaptive.course import Adaptive
from grading.scoring.adaptive.prior import Prior, Weight
from grading.scoring.adaptive.rubric_marks import verdicts_of
from grading.scoring.encoder.store import read_manifest
from grading.scoring.ticks.prior import Signals
from grading.scoring.types import CourseInput, ScoringError

RIDGE = 0.15
MARK_SPREAD = 0.33  # every course's marks are scaled to this, as they are all centred on one level
FEWEST_MARKS = 200

SIGNALS_WITHOUT_ENCODER = frozenset(
    "word_recall word_precision gram_recall new_gram_recall shortfall extra_words added_negation "  # noqa: SIM905
    "reference_length reference_novelty new_words sts doubted "
    "class_terms class_wording lead gram_lead common_words".split()
)


class Marked:
    """The questions of a course that have a full-credit reference, with their marks."""

    def __init__(self, name: str, course: CourseInput, features: Sequence[Mapping[str, bytes]]) -> None:
        self.name = name
        self.cohorts, self.rows, marks = [], [], []
        for question, own in zip(course.questions, features, strict=True):
            given = [
                at for at, each in enumerate(question.answers) if each.mark is not None and each.text.strip()
            ]
            if given and (cohort := Cohort(question, own)).best_credit == 1:
                self.cohorts.append(cohort)
                self.rows.append(cohort.answer_rows[given])
                marks += [question.answers[at].mark for at in given]
        self.marks = np.array(marks, float)
        if len(marks) < FEWEST_MARKS or len(set(marks)) < 2:
            raise ScoringError(
                f"{name} needs at least {FEWEST_MARKS} marks, not all equal, on questions with a reference."
            )

    def table(self, columns: Sequence[Columns], names: Sequence[str]) -> np.ndarray:
        """Marked answers × signals, from the signals of each cohort."""
        parts = zip(columns, self.rows, strict=True)
        return np.concatenate(
            [np.stack([own[name][rows] for name in names], 1) for own, rows in parts], dtype=float
        )


def fit_prior(marked: Sequence[Marked], encoder_folder: Path | None) -> Prior:
    """For the encoder that made the features or, given None, for any encoder."""
    manifest = read_manifest(encoder_folder) if encoder_folder else {}

    def regress(columns: list[list[Columns]]) -> dict[str, list[float]]:
        names = [name for name in columns[0][0] if encoder_folder or name in SIGNALS_WITHOUT_ENCODER]
        tables = [course.table(own, names) for course, own in zip(marked, columns, strict=True)]
        fitted = ridge(tables, [course.marks for course in marked])
        return dict(zip(names, fitted.round(4).tolist(), strict=True))

    own = [[cohort.own_signals() for cohort in course.cohorts] for course in marked]
    alone = {name: Weight(mean, spread, weight, 0) for name, (mean, spread, weight) in regress(own).items()}
    prior = Prior(manifest.get("name"), manifest.get("weights"), [course.name for course in marked], alone)
    every = [
        [
            signals | cohort.class_signals(signals, prior.alone(signals, len(cohort.voices)))
            for cohort, signals in zip(course.cohorts, columns, strict=True)
        ]
        for course, columns in zip(marked, own, strict=True)
    ]
    weights = {
        name: Weight(mean, spread, alone[name].alone if name in alone else 0, weight)
        for name, (mean, spread, weight) in regress(every).items()
    }
    return replace(prior, signals=weights)


def ticked_questions(course: CourseInput, adaptive: Adaptive) -> list[tuple[Signals, np.ndarray]]:
    """What a prior for ticks is fitted to: each rubric's signals, and the verdicts on its adding items."""
    questions: list[tuple[Signals, np.ndarray]] = []
    for at, matches in adaptive.matches.items():
        if matches:
            counts = np.outer(matches.voices > 0, [item.points > 0 for item in matches.rubric.items])
            verdicts = verdicts_of(course.questions[at], adaptive.cohorts[at])
            questions.append((matches.signals, np.where(counts, verdicts, np.nan)))
    return questions


def ridge(tables: Sequence[np.ndarray], marks: Sequence[np.ndarray]) -> np.ndarray:
    """Each signal's mean, spread and weight. Only differences within a course count."""
    mean = np.mean([table.mean(axis=0) for table in tables], axis=0)
    spread = np.sqrt(np.mean([table.var(axis=0) for table in tables], axis=0)).clip(min=0.01)
    gram, moment = RIDGE * np.eye(len(mean)), np.zeros(len(mean))
    for table, given in zip(tables, marks, strict=True):
        signals = ((table - mean) / spread).clip(-3, 3)
        signals -= signals.mean(axis=0)
        gram += signals.T @ signals / len(given) / len(tables)
        moment += signals.T @ given / given.std() / len(given) / len(tables)
    return np.stack([mean, spread, MARK_SPREAD * np.linalg.solve(gram, moment)], axis=1)
