"""Rubrics, on rubrics.csv. Each question's ticks have a prior fitted to the other five questions.

The whole-answer prior is fitted without saf_en, which these answers are from.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks.accuracy import LANGUAGES, DataSet, drawn
from benchmarks.report import dataset, publish
from grading.management.sheets import course_of, read_sheet
from grading.scoring.adaptive import Adaptive, Prior, read_course, read_course_sentences, refresh
from grading.scoring.adaptive.fitting import fit_prior, ticked_questions
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.runtime import Encoder
from grading.scoring.finish import Finished, finish
from grading.scoring.protocols import random_order, showing
from grading.scoring.stopping import Target
from grading.scoring.tick_protocol import (
    MARKS_SHOWN,
    TickRun,
    tick_figures,
    tick_run,
    tick_runs,
    without_rubrics,
)
from grading.scoring.ticks.prior import fit_tick_prior
from grading.scoring.types import CourseInput, PastExample, QuestionInput, ScorerOutput
from shortmark.settings import MODELS_DIR

SEEDS = 20
CHOSEN_ON = 4  # the first questions; the others played no part in choosing between ideas
PAST_MARKS = 50
DRAWS = 10  # of the class, since one run of `finish` is rough


class Rubrics:
    def __init__(
        self,
        course: CourseInput,
        features: Sequence[Mapping[str, bytes]],
        sentences: Mapping[str, bytes],
        prior: Prior,
        encoder: Encoder,
    ) -> None:
        self.course, self.features, self.sentences = course, features, sentences
        ticked = ticked_questions(course, Adaptive(course, features, prior, sentences))
        self.priors = [
            replace(prior, ticks=fit_tick_prior(ticked[:at] + ticked[at + 1 :], [], encoder.folder))
            for at in range(len(ticked))
        ]
        self.alone = [
            Adaptive(CourseInput([question]), [own], its_prior, sentences)
            for question, own, its_prior in zip(course.questions, features, self.priors, strict=True)
        ]

    def suggest(self, course: CourseInput) -> list[list[ScorerOutput]]:
        """As one course, though each question has its own prior for ticks."""
        markings = [
            each.marking(question, 0) for each, question in zip(self.alone, course.questions, strict=True)
        ]
        return self.alone[0].suggest_together(markings)

    def in_review_order(self, count: int) -> np.ndarray:
        """The answers that a marker who follows each question's order marks first."""
        shown = [np.zeros(len(question.answers), bool) for question in self.course.questions]
        for _ in range(count):
            for own, each in zip(
                shown, self.suggest(showing(self.course, np.concatenate(shown))), strict=True
            ):
                own[np.argmin([suggestion.review_rank for suggestion in each])] = True
        return np.concatenate(shown)

    def as_copy(self, seen: CourseInput) -> list[list[ScorerOutput]]:
        """A new course with the unmarked answers, which knows the marked ones only as past examples."""
        copies = []
        for question, features in zip(seen.questions, self.features, strict=True):
            past = [
                PastExample(features[a.text], a.mark, self.sentences[a.text], a.ticked, a.unticked)
                for a in question.answers
                if a.mark is not None
            ]
            copies.append(
                replace(question, answers=[a for a in question.answers if a.mark is None], past=past)
            )
        parts = list(zip(copies, self.features, self.priors, strict=True))
        summaries = [refresh(copy, own, [], prior, self.sentences).summary for copy, own, prior in parts]
        suggested = []
        for at, (copy, own, prior) in enumerate(parts):
            others = summaries[:at] + summaries[at + 1 :]
            new = iter(refresh(copy, own, others, prior, self.sentences).suggestions)
            answers = seen.questions[at].answers
            suggested.append([next(new) if a.mark is None else ScorerOutput(a.mark, "past") for a in answers])
        return suggested


def cell(runs: Sequence[TickRun], among: np.ndarray | None = None) -> list[str]:
    figures = tick_figures(runs, among)
    return [
        f"{figures['ticks_right']:.1%} ({figures['ticks_commonest']:.0%})",
        f"{figures['pearson']:.3f} / {figures['pearson_no_rubric']:.3f}",
    ]


def ticks_table(data: Rubrics) -> None:
    course, sizes = data.course, [len(question.answers) for question in data.course.questions]
    columns = [list(tick_runs(course, data.suggest, count, SEEDS)) for count in MARKS_SHOWN]
    columns.append([tick_run(course, data.suggest, data.in_review_order(10))])
    first, last = np.split(np.arange(sum(sizes)), [sum(sizes[:CHOSEN_ON])])
    rows = []
    for title, among in (("All six", None), ("First four", first), ("Last two", last)):
        ticks, correlations = zip(*(cell(runs, among) for runs in columns), strict=True)
        rows += [[f"{title}: ticks right", *ticks], [f"{title}: r with / without the rubric", *correlations]]
    publish("rubrics", ["", *(f"{count} marks" for count in MARKS_SHOWN), "10 in the review order"], rows)


def finish_table(draws: Sequence[Rubrics]) -> None:
    def cell(ends: Sequence[Finished]) -> str:
        shares = np.array([np.array([end.read, end.expected_off, end.off]) / end.answers for end in ends])
        return "{:.0%} / {:.1%} / {:.1%} ({:.1%})".format(*shares.mean(axis=0), shares[:, 2].max())

    results = {
        "With the rubric": [finish(data.course, data.suggest) for data in draws],
        "Without it": [finish(without_rubrics(data.course), data.suggest) for data in draws],
    }
    rows = [
        [title, *(cell([ends[target] for ends in runs]) for target in (Target.FIVE, Target.TWO))]
        for title, runs in results.items()
    ]
    publish("rubrics-finish", ["Read / expected off / really off (worst)", "Target 5%", "Target 2%"], rows)


def past_table(data: Rubrics) -> None:
    deals = [np.concatenate(random_order(data.course, seed)) < PAST_MARKS for seed in range(5)]
    rows = [
        [title, *cell([tick_run(data.course, scorer, shown) for shown in deals])]
        for title, scorer in (("The original", data.suggest), ("Its copy", data.as_copy))
    ]
    publish("rubrics-past", [f"{PAST_MARKS} marks", "Ticks right", "r with / without the rubric"], rows)


def speed_table(data: Rubrics, encoder: Encoder) -> None:
    """One question's answers, each made distinct by a number, and ten items."""
    first, second = data.course.questions[:2]
    assert first.rubric
    assert second.rubric
    items = [*first.rubric.items, *(replace(item, id=-item.id) for item in second.rubric.items)][:10]
    added = frozenset(item.id for item in items if item.id < 0)
    answers = []
    for at in range(1000):
        answer = first.answers[at * len(first.answers) // 1000]
        answers.append(replace(answer, text=f"{answer.text} ({at})", unticked=answer.unticked | added))
    question = replace(first, answers=answers, rubric=replace(first.rubric, items=items))
    features = read_course(CourseInput([question]), encoder)[0]
    sentences = read_course_sentences(CourseInput([question]), encoder)

    def milliseconds(each: QuestionInput, marks: int) -> str:
        shown = showing(CourseInput([each]), np.random.default_rng(0).permutation(1000) < marks).questions[0]
        times = []
        for _ in range(7):
            start = time.process_time()
            refresh(shown, features, [], data.priors[0], sentences)
            times.append(time.process_time() - start)
        return f"{1000 * median(times):.0f} ms"

    counts = (0, 10, 100, 500)
    rows = [
        [title, *(milliseconds(each, marks) for marks in counts)]
        for title, each in (("10 items", question), ("No rubric", replace(question, rubric=None)))
    ]
    publish("rubrics-speed", ["1,000 answers", *(f"{count} marks" for count in counts)], rows)


def main() -> None:
    encoder = load_encoder(DEFAULT_ENCODER, MODELS_DIR)
    prior = fit_prior([DataSet(name).marked for name in LANGUAGES if name != "saf_en"], encoder.folder)
    course = course_of(read_sheet(dataset("rubrics.csv")))
    read = read_course(course, encoder), read_course_sentences(course, encoder)
    data = Rubrics(course, *read, prior, encoder)
    ticks_table(data)
    finish_table([data, *(Rubrics(drawn(course, seed), *read, prior, encoder) for seed in range(1, DRAWS))])
    past_table(data)
    speed_table(data, encoder)


if __name__ == "__main__":
    main()
