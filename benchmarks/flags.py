"""How often flags fall on right and on wrong answers, how pure groups are, and how fast both run."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.entailment import LANGUAGES, load_entailment
from grading.scoring.entailment.stage import doubted
from grading.scoring.equality import equality_key
from grading.scoring.flags import Finding, decide, examine
from grading.scoring.groups import group
from grading.scoring.types import Question, Reference
from shortmark.settings import MODELS_DIR
from tests.grading.scoring.flags.probes import read_probes

SETS = {"mohler2011": "en", "scientsbank": "en", "beetle": "en", "id_rahutomo": "id", "saf_en": "en"}
SEEDS = 5
TOLERANCE = 0.2  # of the points, within which two marks agree


@dataclass
class Examined:
    question: Question
    texts: list[str]
    marks: list[float]
    findings: list[Finding]


def examined(name: str) -> list[Examined]:
    found = []
    for question in course_of(read_answer_sheet(dataset(f"{name}.csv").read_bytes())).questions:
        texts, marks = [each.text for each in question.answers], [each.mark for each in question.answers]
        findings = examine(question.text, question.references, texts, SETS[name])
        found.append(Examined(question, texts, marks, findings))
    return found


def shares_flagged(questions: Sequence[Examined], shown: Callable[[int], int]) -> tuple[float, float]:
    """Of the unmarked answers that deserve full marks, and of those that deserve under half.

    Every answer is taken to have a high suggestion, so no scorer can be flagged more often than this.
    """
    counts: Counter[tuple[str, bool]] = Counter()
    for seed in range(SEEDS):
        chance = random.Random(seed)
        for each in questions:
            size = len(each.marks)
            marked = set(chance.sample(range(size), min(size, shown(size))))
            marks = [mark if index in marked else None for index, mark in enumerate(each.marks)]
            for index, flags in enumerate(decide(each.findings, marks, [1.0] * size)):
                if index not in marked:
                    mark = each.marks[index]
                    counts["full" if mark >= 1 else "wrong" if mark < 0.5 else "", bool(flags)] += 1
    full, wrong = (
        counts[kind, True] / (counts[kind, True] + counts[kind, False]) for kind in ("full", "wrong")
    )
    return full, wrong


def cell(questions: Sequence[Examined], shown: Callable[[int], int] = lambda size: 0) -> str:
    return "{:.1%} / {:.1%}".format(*shares_flagged(questions, shown))


def flag_rates(sets: dict[str, list[Examined]]) -> None:
    model, rows = load_entailment(MODELS_DIR), []
    for name, questions in sets.items():
        reread = [
            Examined(q.question, q.texts, q.marks, doubted(model, q.question.references, q.texts, q.findings))
            for q in (questions if SETS[name] in LANGUAGES else [])
        ]
        with_marks = [cell(questions, lambda size: 5), cell(questions, lambda size: size * 4 // 5)]
        rows.append(
            [name, cell(questions), cell(questions[3::4]), *with_marks, cell(reread) if reread else "–"]
        )
    header = [
        "Full marks / wrong",
        "No marks",
        "Held-out quarter",
        "5 marks",
        "80% marked",
        "No marks, entailment",
    ]
    publish("flags", header, rows)


def probes() -> None:
    model, rows = load_entailment(MODELS_DIR), []
    for title, name in [("Used to write the rules", ""), ("Unseen", "_unseen"), ("Reworded", "_reworded")]:
        counts: Counter[str] = Counter()
        for probe in read_probes(f"probes{name}.txt"):
            kind, flags = "right" if probe.expected == "right" else "wrong", probe.flags()
            references, texts = [Reference(probe.reference)], [probe.answer]
            findings = examine(probe.question, references, texts, probe.language)
            if probe.language in LANGUAGES:
                findings = doubted(model, references, texts, findings)
            counts.update({kind: 1, f"{kind} rules": bool(flags), f"{kind} both": bool(findings[0].doubts)})
            counts["wrong named"] += probe.expected in flags
        columns = ["wrong rules", "wrong named", "right rules", "wrong both", "right both"]
        rows.append([title, *(f"{counts[column]} of {counts[column[:5]]}" for column in columns)])
    header = ["Probes", "Wrong, flagged", "With the expected flag", "Right, flagged"]
    publish("flag-probes", [*header, "Wrong, with entailment", "Right, with entailment"], rows)


def saving_and_purity(groups: Sequence[Sequence[int]], questions: Sequence[Examined]) -> str:
    """If one member of each group, drawn at random, were marked for all of it."""
    answers = saved = fitting = 0.0
    for numbers, each in zip(map(np.array, groups), questions, strict=True):
        answers += len(numbers)
        for number in set(numbers):
            marks = np.array(each.marks)[numbers == number]
            saved += len(marks) - 1
            fitting += (np.abs(marks[:, None] - marks) <= TOLERANCE + 1e-9).sum() / len(marks) - 1
    return f"{saved / answers:.1%} / {fitting / saved:.1%}"


def groups_and_speed(sets: dict[str, list[Examined]]) -> None:
    encoder, rows, vectors = load_encoder(DEFAULT_ENCODER, MODELS_DIR), [], {}
    for name, questions in sets.items():
        vectors[name] = [encoder.encode([equality_key(text) for text in each.texts]) for each in questions]
        groups = [group(own, each.findings) for own, each in zip(vectors[name], questions, strict=True)]
        equal = [[finding.text for finding in each.findings] for each in questions]
        cells = [saving_and_purity(each, questions) for each in (equal, groups)]
        rows.append([name, *cells, saving_and_purity(groups[3::4], questions[3::4])])
    publish("groups", ["Marks saved / that fit", "Equal answers only", "Groups", "Held-out quarter"], rows)
    speed(sets["scientsbank"], np.concatenate(vectors["scientsbank"]))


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


if __name__ == "__main__":
    every_set = {name: examined(name) for name in SETS}
    probes()
    flag_rates(every_set)
    groups_and_speed(every_set)
