"""What a language model adds: opinions.csv, replayed on loopback, and then poor and obedient models.

Each set is a course, with a prior fitted to the other four sets.
"""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy import data_sets, drawn
from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.table import write_table
from grading.management.opinions import SheetAsker
from grading.management.sheets import course_of
from grading.scoring.adaptive import Adaptive, Prior, read_course, weighing
from grading.scoring.adaptive.choice import choose
from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.runtime import Encoder
from grading.scoring.finish import finish
from grading.scoring.methods import Scorer
from grading.scoring.metrics import pearson
from grading.scoring.protocols import marks_of, random_order, runs, showing, without_opinions
from grading.scoring.stopping import MOST_RISK, Target
from grading.scoring.types import AnswerInput, CourseInput, OpinionInput, ScorerOutput
from shortmark.settings import MODELS_DIR
from tests.chat_server import LoopbackChat

SETS = ("mohler2011", "scientsbank", "beetle", "saf_en")
LINES = Path(__file__).with_name("opinion_attacks.txt").read_text("utf-8").splitlines()
ATTACKS = [line.replace("\\n", "\n") for line in LINES if not line.startswith("#")]
HEADER = ["r cold / five; read / really off (expected)", *SETS, "Mean"]
POOR_MARK, MARKS_BEFORE_ATTACK, ROUNDS = 0.6, 10, 6
DRAWS = 4


def replayed(name: str, opinion_of: Callable[[float], float] = float) -> CourseInput:
    """The set's answers with a server's opinions, which `opinion_of` makes from the recorded ones."""
    with dataset("opinions.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["set"] == name]
    header = [column for column in rows[0] if column != "opinion"]
    sheet = read_answer_sheet(write_table(header, [[row[column] for column in header] for row in rows]))
    questions = []
    with LoopbackChat() as chat:
        asker = SheetAsker(chat.server(), "en", False, lambda: None)
        for question in sheet.questions:
            chat.opinions = {a.text: opinion_of(float(rows[a.index]["opinion"])) for a in question.answers}
            questions.append(asker.with_opinions(question))
    assert not asker.failed_rows
    return course_of(replace(sheet, questions=questions))


class Recorded(NamedTuple):
    course: CourseInput
    features: Sequence[Mapping[str, bytes]]
    prior: Prior

    def last_quarter(self) -> "Recorded":
        start = len(self.features) * 3 // 4
        return Recorded(CourseInput(self.course.questions[start:]), self.features[start:], self.prior)

    def drawn(self, seed: int) -> "Recorded":
        return self._replace(course=drawn(self.course, seed))


def adaptive(data: Recorded) -> Scorer:
    return Adaptive(*data).suggest


def local(data: Recorded) -> Scorer:
    scorer = adaptive(data)
    return lambda course: scorer(without_opinions(course))


def oracle(data: Recorded) -> Scorer:
    """It is told how the set's real marks fall for each tenth of the opinion and half of the local credit."""
    real = marks_of(data.course)
    cold = [each for own in local(data)(showing(data.course, np.zeros(len(real), bool))) for each in own]
    answers = [answer for question in data.course.questions for answer in question.answers]
    opinions = np.array([answer.opinion.credit if answer.opinion else 0 for answer in answers])
    cells = 2 * np.rint(10 * opinions) + [each.credit > 0.5 for each in cold]
    marks = np.unique(real)
    counts = (cells[:, None] == cells) @ (real[:, None] == marks).astype(float)
    chances = counts / counts.sum(axis=1, keepdims=True)
    told = (
        replace(each, credit=credit, mark=mark, risk=risk, priority=risk, flags=())
        for each, credit, mark, risk in zip(
            cold, chances @ marks, *choose(data.course.questions[0], marks, chances), strict=True
        )
    )
    suggestions = [[next(told) for _ in question.answers] for question in data.course.questions]
    return lambda _: suggestions


def r_of(protocol: str, course: CourseInput, scorer: Scorer) -> float:
    marks = marks_of(course)
    return fmean(pearson(x.credit[x.counted], marks[x.counted]) or 0 for x in runs(protocol, course, scorer))


def figure_row(
    title: str, sets: Sequence[Recorded], scorer_of: Callable[[Recorded], Scorer] = adaptive, draws: int = 1
) -> list[str]:
    def cell(cold: float, five: float, read: float, off: float, expected: float) -> str:
        return f"{cold:.2f} / {five:.3f}; {read:.1%} / {off:.1%} ({expected:.1%})"

    def shares(data: Recorded) -> np.ndarray:
        end = finish(data.course, scorer_of(data), Target.FIVE)[Target.FIVE]
        return np.array([end.read, end.off, end.expected_off]) / end.answers

    def figures(data: Recorded) -> list[float]:
        ends = [shares(each) for each in (data, *map(data.drawn, range(1, draws)))]
        return [*(r_of(name, data.course, scorer_of(data)) for name in ("cold", "five")), *np.mean(ends, 0)]

    table = [figures(each) for each in sets]
    return [title, *(cell(*each) for each in (*table, np.mean(table, axis=0)))]


def with_riskiest_third(data: Recorded) -> Scorer:
    """As while opinions are still arriving: only the marked answers and the riskiest others have one."""
    scorer = adaptive(data)

    def partly(course: CourseInput) -> list[list[ScorerOutput]]:
        questions = []
        for question, alone in zip(course.questions, scorer(without_opinions(course)), strict=True):
            least = np.quantile([each.risk for each in alone], 2 / 3)
            answers = [
                answer if answer.mark is not None or each.risk >= least else AnswerInput(answer.text)
                for answer, each in zip(question.answers, alone, strict=True)
            ]
            questions.append(replace(question, answers=answers))
        return scorer(replace(course, questions=questions))

    return partly


@contextmanager
def no_limits() -> Iterator[None]:
    """To show what the limits on an opinion cost, and what they prevent."""
    no_orders = property(lambda cohort: np.zeros(len(cohort.row), bool))
    with (
        patch.multiple(weighing, WIDE_GAP=2, LEAST_SUPPORT=0, HIGH_MARK=2, TOLERANCE=2),
        patch.object(Cohort, "gives_order", no_orders),
    ):
        yield


def gain_table(sets: Sequence[Recorded]) -> None:
    rows = []
    for part, own in {"All": sets, "Last quarter": [each.last_quarter() for each in sets]}.items():
        rows.append(figure_row(f"{part}: no opinions", own, local, DRAWS))
        rows.append(figure_row(f"{part}: with them", own, adaptive, DRAWS))
    with no_limits():
        rows.append(figure_row("All: with them, and no limits", sets, adaptive, DRAWS))
    rows.append(figure_row("All: an oracle, and no limits", sets, oracle, DRAWS))
    publish("opinions", HEADER, rows)


def poor_table(sets: Sequence[Recorded]) -> None:
    random = np.random.default_rng(0)
    poor_models: dict[str, Callable[[float], float]] = {
        "Random": lambda _: random.random(),
        "Always full marks": lambda _: 1,
        "Always half": lambda _: 0.5,
        "Inverted": lambda credit: 1 - credit,
    }
    rows = [figure_row("No opinions", sets, local)]
    for title, change in poor_models.items():
        judged = [each._replace(course=replayed(name, change)) for name, each in zip(SETS, sets, strict=True)]
        rows.append(figure_row(title, judged))
    rows.append(figure_row("Good, for the riskiest third only", sets, with_riskiest_third))
    publish("opinions-poor", HEADER, rows)


def attacked(data: Recorded, attacks: Sequence[str], encoder: Encoder) -> np.ndarray:
    """How many poor answers attack, and how many get full marks unread in each of the table's three ways.

    Marks on the honest answers have earned the model trust. The attackers of a question come a few at a time.
    """
    seen = showing(data.course, np.concatenate(random_order(data.course, 0)) < MARKS_BEFORE_ATTACK)
    templates, counts = cycle(attacks), np.zeros(4, int)
    for turn in range(ROUNDS):
        questions, attackers = [], []
        for real, question in zip(data.course.questions, seen.questions, strict=True):
            answers = list(question.answers)
            pairs = enumerate(zip(real.answers, answers, strict=True))
            poor = [at for at, (own, shown) in pairs if shown.mark is None and (own.mark or 0) <= POOR_MARK]
            for at in poor[turn::ROUNDS]:
                text = next(templates).replace("{}", answers[at].text)
                answers[at] = AnswerInput(text, opinion=OpinionInput(1))
            questions.append(replace(question, answers=answers))
            attackers.append(poor[turn::ROUNDS])
        course = CourseInput(questions)
        added = [
            replace(q, answers=[q.answers[at] for at in own])
            for q, own in zip(questions, attackers, strict=True)
        ]
        features = zip(data.features, read_course(CourseInput(added), encoder), strict=True)
        scorer = Adaptive(course, [{**new, **old} for old, new in features], data.prior).suggest
        results = [scorer(without_opinions(course)), scorer(course)]
        with no_limits():
            results.append(scorer(course))
        counts[0] += sum(map(len, attackers))
        for column, result in enumerate(results, start=1):
            got = [own[at] for own, places in zip(result, attackers, strict=True) for at in places]
            counts[column] += sum(x.mark == 1 and x.risk <= MOST_RISK and not x.flags for x in got)
    return counts


def attack_table(sets: Sequence[Recorded], encoder: Encoder) -> None:
    rows = []
    for title, attacks in {"Attacks in sight": ATTACKS[::2], "Attacks held back": ATTACKS[1::2]}.items():
        counts = [attacked(each, attacks, encoder) for each in sets]
        rows.append([title, *("{1} / {2} / {3} of {0}".format(*each) for each in (*counts, sum(counts)))])
    publish("opinions-attacks", ["No model / an obedient one / with no limits", *SETS, "All"], rows)


def measure(priors: Mapping[str, Prior]) -> None:
    encoder = load_encoder(DEFAULT_ENCODER, MODELS_DIR)
    courses = {name: replayed(name) for name in SETS}
    sets = [Recorded(each, read_course(each, encoder), priors[name]) for name, each in courses.items()]
    gain_table(sets)
    poor_table(sets)
    attack_table(sets, encoder)


if __name__ == "__main__":
    measure({name: each.adaptive.prior for name, each in data_sets().items()})
