"""What each flag catches and costs, how pure groups are, and how fast both run."""

import csv
import random
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy import LANGUAGES, DataSet
from benchmarks.report import dataset, publish
from grading.scoring import entailment
from grading.scoring.adaptive import suggest
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.entailment.stage import doubted
from grading.scoring.flags import Finding, decide, examine
from grading.scoring.groups import group
from grading.scoring.protocols import Run, runs
from grading.scoring.stopping import is_off
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ReferenceInput
from shortmark.settings import MODELS_DIR
from tests.grading.scoring.flags.probes import Probe, read_probes

PROTOCOLS = ("cold", "five", "most")
SEEDS = 3
HIGH = 0.75  # of the points, for a suggestion
EVERY_FLAG = frozenset(Flag)
OTHER_FLAGS = (Flag.CONTRADICTION, Flag.CONFLICT, Flag.DISPUTED, Flag.ASIDE)
RULE_FLAGS = [flag for flag in Flag if flag not in OTHER_FLAGS]


@dataclass
class Examined:
    question: QuestionInput
    rows: np.ndarray  # its answers' places in the course
    texts: list[str]
    marks: np.ndarray
    vectors: np.ndarray
    findings: list[Finding]
    runs: dict[str, list[Run]]  # of the whole course, by protocol


class Yield(NamedTuple):
    high: float  # unmarked answers with a high suggestion
    flagged: float
    caught: float  # flagged, and worth less than the suggestion by more than the tolerance
    caught_by_doubt: float  # the same, among as many of the lowest of those suggestions


def examined(data: DataSet, sets: Sequence[DataSet]) -> list[Examined]:
    """The scorer runs with every flag muted, so that its doubt owes nothing to the rules."""
    questions = [replace(question, muted_flags=EVERY_FLAG) for question in data.course.questions]
    data.course = replace(data.course, questions=questions)
    data.leave_out_of(sets)
    made = {
        protocol: list(runs(protocol, data.course, data.adaptive.suggest, SEEDS)) for protocol in PROTOCOLS
    }
    found = []
    for question, rows, cohort in zip(questions, data.questions, data.adaptive.cohorts.values(), strict=True):
        texts = [each.text for each in question.answers]
        marks = np.array([each.mark for each in question.answers])
        vectors = cohort.features.vectors[cohort.answer_rows]
        findings = [cohort.features.findings[row] for row in cohort.answer_rows]
        found.append(Examined(question, rows, texts, marks, vectors, findings, made))
    return found


def last_quarter(questions: Sequence[Examined]) -> slice:
    return slice(len(questions) * 3 // 4, None)


def run_yield(questions: Sequence[Examined], run: Run, kinds: Collection[Flag]) -> Yield:
    flags = []
    for each in questions:
        is_hidden = run.counted[each.rows]
        shown = [None if hidden else mark for mark, hidden in zip(each.marks, is_hidden, strict=True)]
        flags += decide(each.findings, shown, run.credit[each.rows], EVERY_FLAG.difference(kinds))
    rows = np.concatenate([each.rows for each in questions])
    credits, marks = run.credit[rows], np.concatenate([each.marks for each in questions])
    is_high = run.counted[rows] & (credits >= HIGH)
    is_flagged = np.array([bool(each) for each in flags])[is_high]
    is_wrong = ((credits > marks) & is_off(marks, credits))[is_high]
    doubted_most = np.argsort(credits[is_high], kind="stable")[: is_flagged.sum()]
    return Yield(is_high.sum(), is_flagged.sum(), is_wrong[is_flagged].sum(), is_wrong[doubted_most].sum())


def mean_yield(sets: Sequence[Sequence[Examined]], protocol: str, kinds: Collection[Flag]) -> Yield:
    """The mean over the seeds, added up over the sets."""
    total = np.zeros(len(Yield._fields))
    for questions in sets:
        total += np.mean([run_yield(questions, run, kinds) for run in questions[0].runs[protocol]], axis=0)
    return Yield(*total)


def yield_cells(sets: Sequence[Sequence[Examined]], kinds: Collection[Flag]) -> list[str]:
    last = [questions[last_quarter(questions)] for questions in sets]
    cold, five, most = (mean_yield(sets, protocol, kinds) for protocol in PROTOCOLS)
    yields = [cold, five, mean_yield(last, "five", kinds), most]
    cells = [f"{each.flagged:.0f} / {each.caught:.0f} / {each.caught_by_doubt:.0f}" for each in yields]
    return [*cells, f"{five.flagged / five.high:.1%}"]


def with_entailment(questions: Sequence[Examined]) -> list[Examined]:
    """A third of the questions, and only the answers that get a high suggestion, since the model is slow."""
    model, reread = entailment.load_entailment(MODELS_DIR), []
    every_run = [run for made in questions[0].runs.values() for run in made]
    is_high = np.any([run.credit >= HIGH for run in every_run], axis=0)
    for index in sorted(random.Random(0).sample(range(len(questions)), len(questions) // 3)):
        each = questions[index]
        texts = [text if high else "" for text, high in zip(each.texts, is_high[each.rows], strict=True)]
        reread.append(replace(each, findings=doubted(model, each.question.references, texts, each.findings)))
    return reread


def flag_yields(sets: dict[str, list[Examined]]) -> None:
    every = list(sets.values())
    english = [with_entailment(sets[name]) for name in sets if LANGUAGES[name] in entailment.LANGUAGES]
    rows = [[f"`{flag}`", *yield_cells(every, [flag])] for flag in RULE_FLAGS]
    rows.append(["All the rules", *yield_cells(every, RULE_FLAGS)])
    rows += [[f"… on {name}", *yield_cells([own], RULE_FLAGS)] for name, own in sets.items()]
    rows.append(["`contradiction`, a third of the questions", *yield_cells(english, [Flag.CONTRADICTION])])
    header = ["No marks", "5 marks", "5 marks, last quarter", "80% marked", "Share flagged, 5 marks"]
    publish("flags", ["Flagged / wrong / wrong by doubt", *header], rows)


def public_probes() -> Iterator[Probe]:
    with dataset("probes.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            expected = "wrong" if row["expected"] == "wrong" else "right"
            yield Probe(row["language"], row["question"], row["reference"], expected, row["answer"])


def probe_row(probes: Sequence[Probe]) -> list[str]:
    encoder, model = load_encoder(DEFAULT_ENCODER, MODELS_DIR), entailment.load_entailment(MODELS_DIR)
    counts: Counter[tuple[bool, str]] = Counter()
    for (language, text, reference), same_question in groupby(probes, lambda probe: probe[:3]):
        own, references = list(same_question), [ReferenceInput(reference)]
        texts = [probe.answer for probe in own]
        question = QuestionInput(
            text, references, [AnswerInput(each) for each in texts], muted_flags=EVERY_FLAG
        )
        (suggestions,) = suggest(CourseInput([question], language), encoder)
        findings = reread = examine(text, references, texts, language)
        if language in entailment.LANGUAGES:
            reread = doubted(model, references, texts, findings)
        for probe, suggestion, by_rules, by_both in zip(own, suggestions, findings, reread, strict=True):
            if suggestion.credit >= 0.5:
                is_right = probe.expected == "right"
                counts[is_right, "high"] += 1
                counts[is_right, "rules"] += bool(by_rules.doubts)
                counts[is_right, "both"] += bool(by_both.doubts)
    return [
        f"{counts[is_right, stage]} of {counts[is_right, 'high']}"
        for stage in ("rules", "both")
        for is_right in (False, True)
    ]


def probe_yields() -> None:
    rows = [
        ["`probes.csv`", *probe_row(list(public_probes()))],
        ["Written after the rules", *probe_row(read_probes("probes_unseen.txt"))],
        ["Reworded", *probe_row(read_probes("probes_reworded.txt"))],
    ]
    header = ["Probes", "Wrong, flagged", "Right, flagged"]
    publish("flag-probes", [*header, "Wrong, with entailment", "Right, with entailment"], rows)


def saving_and_purity(groups: Sequence[Sequence[int]], questions: Sequence[Examined]) -> str:
    """If one member of each group, drawn at random, were marked for all of it."""
    answers = saved = fitting = 0.0
    for numbers, each in zip(map(np.array, groups), questions, strict=True):
        answers += len(numbers)
        for number in set(numbers):
            marks = each.marks[numbers == number]
            saved += len(marks) - 1
            fitting += (~is_off(marks[:, None], marks)).sum() / len(marks) - 1
    return f"{saved / answers:.1%} / {fitting / saved:.1%}"


def groups_and_speed(sets: dict[str, list[Examined]]) -> None:
    rows = []
    for name, questions in sets.items():
        groups = [group(each.vectors, each.findings) for each in questions]
        equal = [[finding.text for finding in each.findings] for each in questions]
        cells = [saving_and_purity(each, questions) for each in (equal, groups)]
        last = last_quarter(questions)
        rows.append([name, *cells, saving_and_purity(groups[last], questions[last])])
    publish("groups", ["Marks saved / that fit", "Equal answers only", "Groups", "Last quarter"], rows)
    speed(sets["scientsbank"], np.concatenate([each.vectors for each in sets["scientsbank"]]))


def speed(questions: Sequence[Examined], vectors: np.ndarray) -> None:
    """Many questions' answers stand in for one large class, with a fifth of them marked."""
    question, rows = questions[0].question, []
    for size in (1_000, 10_000):
        texts = [text for each in questions for text in each.texts][:size]
        marks = [None if index % 5 else index % 2 for index in range(size)]
        findings = examine(question.text, question.references, texts)
        jobs = [
            partial(examine, question.text, question.references, texts),
            partial(decide, findings, marks, [1.0] * size),
            partial(group, vectors[:size], findings, marks),
        ]
        rows.append([f"{size:,}", *(f"{min(map(milliseconds, [job] * 5)):.1f}" for job in jobs)])
    publish("flag-speed", ["Answers", "`examine`, ms", "`decide`, ms", "`group`, ms"], rows)


def milliseconds(job: Callable[[], object]) -> float:
    start = time.thread_time()
    job()
    return 1000 * (time.thread_time() - start)


def main() -> None:
    data = {name: DataSet(name) for name in LANGUAGES}
    sets = {name: examined(own, list(data.values())) for name, own in data.items()}
    groups_and_speed(sets)
    flag_yields(sets)
    probe_yields()


if __name__ == "__main__":
    main()
