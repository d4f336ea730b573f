"""The STS paper's Table 1 on mohler2009, and the fast STS against its literal transcription on mohler2011."""

import time
from collections import defaultdict

import numpy as np

from benchmarks.literal_sts import LiteralSts
from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import AnswerSheet, read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.methods import suggest
from grading.scoring.metrics import mae, pearson
from grading.scoring.sts import Corpus
from grading.scoring.types import CourseInput
from grading.scoring.words import paper_words

# r and MAE by assignment
PAPER_STS = {"1": (0.537, 1.879), "2": (0.393, 1.979), "3": (0.572, 2.140)}
PAPER_COSINE = {"1": (0.491, 2.557), "2": (0.364, 2.563), "3": (0.577, 2.875)}


def by_assignment(sheet: AnswerSheet, credits: list[list[float]]) -> dict[str, tuple[float, float]]:
    """The means of r and MAE over each assignment's questions."""
    figures = defaultdict(list)
    for question, its_credits in zip(sheet.questions, credits, strict=True):
        suggested, marks = np.multiply(its_credits, 5), np.array([a.score for a in question.answers], float)
        figures[question.assignment].append((pearson(suggested, marks), mae(suggested, marks)))
    return {assignment: tuple(np.mean(each, axis=0)) for assignment, each in figures.items()}


def table_1() -> None:
    sheet = read_answer_sheet(dataset("mohler2009.csv").read_bytes())
    as_written = suggest(course_of(sheet), "sts-paper")
    kept = suggest(course_of(sheet), "sts")
    rows = {
        "STS, in the paper": PAPER_STS,
        "`sts-paper`": by_assignment(sheet, [[each.sts for each in q] for q in as_written]),
        "STS, with the cleaning of `sts`": by_assignment(sheet, [[each.sts for each in q] for q in kept]),
        "Cosine, in the paper": PAPER_COSINE,
        "Cosine, with its cleaning": by_assignment(sheet, [[each.cosine for each in q] for q in as_written]),
    }
    publish(
        "sts-table-1",
        ["r / MAE", "Assignment 1", "Assignment 2", "Assignment 3", "Mean"],
        [
            [
                name,
                *(f"{r:.3f} / {error:.3f}" for r, error in [*row.values(), np.mean([*row.values()], axis=0)]),
            ]
            for name, row in rows.items()
        ],
    )


def fast(course: CourseInput) -> list[float]:
    corpus = Corpus.of(course, paper_words)
    return [s for q in course.questions for s in corpus.scores([a.text for a in q.answers], q.references)]


def literal(course: CourseInput) -> list[float]:
    texts = [
        [paper_words(each.text, "en") for each in (q, *q.references, *q.answers)] for q in course.questions
    ]
    sts = LiteralSts([text for question in texts for text in question])
    return [sts.s(reference, answer) for _, reference, *answers in texts for answer in answers]


def speed() -> None:
    course = course_of(read_answer_sheet(dataset("mohler2011.csv").read_bytes()))
    expected = np.array(literal(course))  # which also loads the lemmas for both
    rates, differences = {}, {}
    for name, implementation in {"Literal": literal, "Shortmark": fast}.items():
        seconds = []
        for _ in range(3):
            start = time.process_time()
            differences[name] = np.abs(implementation(course) - expected).max()
            seconds.append(time.process_time() - start)
        rates[name] = len(expected) / min(seconds)
    publish(
        "sts-speed",
        ["Implementation", "Answers/s", "Ratio", "Largest difference in S"],
        [
            [name, f"{rate:,.0f}", f"{rate / rates['Literal']:.1f}x", f"{differences[name]:.0e}"]
            for name, rate in rates.items()
        ],
    )


if __name__ == "__main__":
    table_1()
    speed()
