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

from benchmarks.accuracy import data_sets
from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.table import write_table
from grading.management.opinions import SheetAsker
from grading.management.sheets import course_of
from grading.scoring.adaptive import Adaptive, Prior, read_course, weighing
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.runtime import Encoder
from grading.scoring.finish import Finished, finish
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
HEADER = ["r cold / five; read / really off", *SETS, "Mean"]
POOR_MARK, MARKS_BEFORE_ATTACK, ROUNDS = 0.6, 10, 6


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

    def scorer(self) -> Scorer:
        return Adaptive(*self).suggest


def r_of(protocol: str, course: CourseInput, scorer: Scorer) -> float:
    marks = marks_of(course)
    return fmean(pearson(x.credit[x.counted], marks[x.counted]) or 0 for x in runs(protocol, course, scorer))


def figure_rows(title: str, trials: Sequence[tuple[CourseInput, Scorer]]) -> list[str]:
    def cell(cold: float, five: float, read: float, off: float) -> str:
        return f"{cold:.2f} / {five:.3f}; {read:.1%} / {off:.1%}"

    def figures(course: CourseInput, scorer: Scorer) -> list[float]:
        end: Finished = finish(course, scorer)[Target.FIVE]
        shares = end.read / end.answers, end.off / end.answers
        return [r_of("cold", course, scorer), r_of("five", course, scorer), *shares]

    table = [figures(*each) for each in trials]
    return [title, *(cell(*each) for each in (*table, np.mean(table, axis=0)))]


def with_riskiest_third(scorer: Scorer) -> Scorer:
    """As while opinions are still arriving: only the marked answers and the riskiest others have one."""

    def partly(course: CourseInput) -> list[list[ScorerOutput]]:
        questions = []
        for question, local in zip(course.questions, scorer(without_opinions(course)), strict=True):
            least = np.quantile([each.risk for each in local], 2 / 3)
            answers = [
                answer if answer.mark is not None or each.risk >= least else AnswerInput(answer.text)
                for answer, each in zip(question.answers, local, strict=True)
            ]
            questions.append(replace(question, answers=answers))
        return scorer(replace(course, questions=questions))

    return partly


@contextmanager
def no_limits() -> Iterator[None]:
    """To show what the limits on an opinion cost, and what they prevent."""
    with patch.multiple(weighing, WIDE_GAP=2, LEAST_SUPPORT=0, HIGH_MARK=2, TOLERANCE=2):
        yield


def gain_table(sets: Sequence[Recorded]) -> None:
    rows = []
    for part, own in {"All": sets, "Last quarter": [each.last_quarter() for each in sets]}.items():
        trials = [(each.course, each.scorer()) for each in own]
        rows.append(figure_rows(f"{part}: no opinions", [(without_opinions(c), s) for c, s in trials]))
        rows.append(figure_rows(f"{part}: with them", trials))
    with no_limits():
        rows.append(figure_rows("All: with them, and no limits", [(x.course, x.scorer()) for x in sets]))
    publish("opinions", HEADER, rows)


def poor_table(sets: Sequence[Recorded]) -> None:
    random, scorers = np.random.default_rng(0), [each.scorer() for each in sets]
    poor_models: dict[str, Callable[[float], float]] = {
        "Random": lambda _: random.random(),
        "Always full marks": lambda _: 1,
        "Always half": lambda _: 0.5,
        "Inverted": lambda credit: 1 - credit,
    }
    rows = [
        figure_rows(title, [(replayed(name, change), s) for name, s in zip(SETS, scorers, strict=True)])
        for title, change in poor_models.items()
    ]
    partly = [(each.course, with_riskiest_third(s)) for each, s in zip(sets, scorers, strict=True)]
    publish("opinions-poor", HEADER, [*rows, figure_rows("Good, for the riskiest third only", partly)])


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
