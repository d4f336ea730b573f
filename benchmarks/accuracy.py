"""Every accuracy figure of the adaptive method. Each set is scored with a prior fitted to the other four."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.adaptive import Adaptive, read_course
from grading.scoring.adaptive.fitting import Marked, fit_prior
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.metrics import mae, pearson, rmse
from grading.scoring.protocols import Run, baselines, marks_of, random_order, runs, showing
from grading.scoring.types import CourseInput
from shortmark.settings import MODELS_DIR

LANGUAGES = {"mohler2011": "en", "scientsbank": "en", "beetle": "en", "id_rahutomo": "id", "saf_en": "en"}
SCALE = 5
RESAMPLES = 400
LEFT_OUT = 2  # answers of each question, in a draw

Metric = Callable[[np.ndarray, np.ndarray], float | None]


class DataSet:
    def __init__(self, name: str) -> None:
        sheet = read_answer_sheet(dataset(f"{name}.csv").read_bytes())
        self.course = course_of(sheet, LANGUAGES[name])
        self.question_ids = [question.id for question in sheet.questions]
        self.rows = [answer for question in sheet.questions for answer in question.answers]
        self.marks = SCALE * marks_of(self.course)
        sizes = [len(question.answers) for question in sheet.questions]
        self.questions = np.split(np.arange(len(self.marks)), np.cumsum(sizes)[:-1])
        self.encoder = load_encoder(DEFAULT_ENCODER, MODELS_DIR)
        self.features = read_course(self.course, self.encoder)
        self.marked = Marked(name, self.course, self.features)
        self.runs = cache(self._runs)

    def leave_out_of(self, sets: Sequence["DataSet"]) -> None:
        others = [each.marked for each in sets if each is not self]
        self.adaptive = Adaptive(self.course, self.features, fit_prior(others, self.encoder.folder))
        self.scorers = baselines(self.course) | {
            "adaptive": self.adaptive.suggest,
            "any encoder": Adaptive(self.course, self.features, fit_prior(others, None)).suggest,
        }

    def _runs(self, protocol: str, scorer: str) -> list[Run]:
        if scorer != "embedding cosine":
            return list(runs(protocol, self.course, self.scorers[scorer]))
        cosines = np.concatenate(
            [each.own_signals()["meaning"][each.answer_rows] for each in self.adaptive.cohorts.values()]
        )
        return [Run(cosines, cosines, cosines, np.ones(len(cosines), bool))]

    def figure(self, protocol: str, scorer: str, metric: Metric, questions: Sequence[np.ndarray]) -> str:
        """The mean over the seeds, and half the width of its 95% bootstrap interval over the questions."""

        def over(chosen: Sequence[np.ndarray]) -> float:
            answers = np.concatenate(chosen)
            counted = [(run, answers[run.counted[answers]]) for run in self.runs(protocol, scorer)]
            return float(np.mean([metric(SCALE * run.credit[at], self.marks[at]) for run, at in counted]))

        draws = np.random.default_rng(0).integers(len(questions), size=(RESAMPLES, len(questions)))
        low, high = np.quantile([over([questions[at] for at in draw]) for draw in draws], [0.025, 0.975])
        return f"{over(questions):.3f} ± {(high - low) / 2:.2f}"


MAIN_FIGURES: list[tuple[str, str, str, Metric]] = [
    ("cold, r", "cold", "adaptive", pearson),
    ("five, r", "five", "adaptive", pearson),
    ("five, RMSE", "five", "adaptive", rmse),
    ("most, r", "most", "adaptive", pearson),
    ("most, RMSE", "most", "adaptive", rmse),
    ("fifth, MAE", "fifth", "adaptive", mae),
]
COMPARISONS: list[tuple[str, str, str, Metric]] = [
    ("Embedding cosine alone: cold, r", "cold", "embedding cosine", pearson),
    ("The prior for any encoder: cold, r", "cold", "any encoder", pearson),
    ("The mean of the marks shown: five, RMSE", "five", "mean mark", rmse),
    ("A random review order: fifth, MAE", "fifth-random", "adaptive", mae),
]


def agreement_tables(sets: Sequence[DataSet]) -> None:
    for name, figures, start in (
        ("accuracy", MAIN_FIGURES, 0),
        ("accuracy-last-quarter", MAIN_FIGURES, 3),
        ("accuracy-comparisons", COMPARISONS, 0),
    ):
        rows = [
            [title, *(each.figure(*how, each.questions[len(each.questions) * start // 4 :]) for each in sets)]
            for title, *how in figures
        ]
        publish(name, ["", *LANGUAGES], rows)


def interval_cell(marks: np.ndarray, intervals: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> str:
    """Coverage, and the interval score: the width plus 20 times the distance by which a mark is missed."""
    covered, scores = [], []
    for low, high, counted in intervals:
        missed = np.maximum(low - marks, marks - high).clip(min=0)[counted]
        covered.append(np.mean(missed < 1e-9))
        scores.append(np.mean((high - low)[counted] + 20 * missed))
    return f"{np.mean(covered):.0%} / {np.mean(scores):.2f}"


def interval_table(sets: Sequence[DataSet]) -> None:
    def cell(data: DataSet, protocol: str) -> str:
        made = data.runs(protocol, "adaptive")
        return interval_cell(data.marks, [(SCALE * run.low, SCALE * run.high, run.counted) for run in made])

    def constant(data: DataSet) -> str:
        low, high = (np.full_like(data.marks, end) for end in np.quantile(data.marks, [0.05, 0.95]))
        return interval_cell(data.marks, [(low, high, np.ones(len(low), bool))])

    rows = [[protocol, *(cell(each, protocol) for each in sets)] for protocol in ("cold", "five", "most")]
    rows.append(["The course's 5th to 95th percentile", *map(constant, sets)])
    publish("intervals", ["Coverage / interval score", *LANGUAGES], rows)


def two_way_table(data: DataSet) -> None:
    splits = np.array([row.split for row in data.rows])
    suggestions = data.adaptive.suggest(showing(data.course, splits == "train"))
    credits = np.array([each.credit for question in suggestions for each in question])
    right = (credits >= 0.5) == (data.marks > 0)
    rows = []
    for split in ("answers", "questions", "domains"):
        own = right[splits == f"test-unseen-{split}"]
        rows.append(
            [f"Unseen {split}", len(own), f"{own.mean():.3f} ± {1.96 * own.std() / len(own) ** 0.5:.2f}"]
        )
    publish("two-way", ["scientsbank", "Answers", "Two-way accuracy"], rows)


def grader_table(data: DataSet) -> None:
    graders = np.array([(row.grader1, row.grader2) for row in data.rows], float).T

    def cell(protocol: str, marks: np.ndarray) -> str:
        pairs = [
            (SCALE * run.credit[run.counted], marks[run.counted]) for run in data.runs(protocol, "adaptive")
        ]
        return " / ".join(f"{np.mean([metric(*pair) for pair in pairs]):.3f}" for metric in (pearson, rmse))

    rows = [
        [protocol, *(cell(protocol, marks) for marks in graders)] for protocol in ("cold", "five", "most")
    ]
    rows.append(["The other grader", *[f"{pearson(*graders):.3f} / {rmse(*graders):.3f}"] * 2])
    publish("single-graders", ["r / RMSE on mohler2011", "Against grader 1", "Against grader 2"], rows)


def drawn(course: CourseInput, seed: int) -> CourseInput:
    """Without a few answers of each question. A mere shuffle would change no suggestion."""
    questions = [
        replace(question, answers=list(compress(question.answers, places >= LEFT_OUT)))
        for question, places in zip(course.questions, random_order(course, seed), strict=True)
    ]
    return replace(course, questions=questions)


def data_sets() -> dict[str, DataSet]:
    sets = {name: DataSet(name) for name in LANGUAGES}
    for each in sets.values():
        each.leave_out_of(list(sets.values()))
    return sets


def main() -> None:
    sets = data_sets()
    every = list(sets.values())
    agreement_tables(every)
    interval_table(every)
    two_way_table(sets["scientsbank"])
    grader_table(sets["mohler2011"])


if __name__ == "__main__":
    main()
