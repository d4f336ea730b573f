"""Numbers, letters, single terms and lists: how many are marked right, and how many are wrong in silence."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.report import dataset, publish
from grading.scoring.adaptive import Adaptive, refreshing
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.stopping import MOST_RISK
from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ReferenceInput, ScorerOutput
from shortmark.settings import MODELS_DIR

NUMBER_CASES = [
    "minus",
    "decimal-comma-thousands",
    "fraction-decimal",
    "scientific-notation",
    "units",
    "wrong-number",
    "tolerance",
    "other-digits",
    "zero",
]
NO_MARKS, OWN_MARKS, OTHER_MARKS = "No marks", "Five marks", "Marks on the other questions only"


class Case(NamedTuple):
    language: str
    question: str
    reference: str
    answer: AnswerInput
    is_right: bool
    is_number: bool
    counts: bool = True


class Outcome(NamedTuple):
    case: Case
    suggestion: ScorerOutput

    @property
    def is_error(self) -> bool:
        """Just half marks is on the wrong side for both."""
        mark = self.suggestion.mark or 0
        return mark <= 0.5 if self.case.is_right else mark >= 0.5

    @property
    def is_read(self) -> bool:
        return bool(self.suggestion.flags) or self.suggestion.risk > MOST_RISK


def given_cases() -> Iterator[Case]:
    """Only the hard rows count: those that name a case."""
    with dataset("short_answers.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            answer = AnswerInput(row["answer"], float(row["score"]) if row["score"] else None)
            verdict = row["expected"] == "right", row["case"] in NUMBER_CASES, bool(row["case"])
            yield Case(row["language"], row["question"], row["reference"], answer, *verdict)


def further_cases() -> Iterator[Case]:
    """They have no marks. Where the reference opens with a digit, they count as numbers."""
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()[1:]:
        if line[0] not in "+-":
            language, question, reference = line.split(" | ")
            continue
        for text in line[2:].split(" | "):
            yield Case(
                language, question, reference, AnswerInput(text), line[0] == "+", reference[0].isdigit()
            )


def outcomes(cases: Iterable[Case], encoder: object, protocols: Iterable[str]) -> dict[str, list[Outcome]]:
    """Each language is one course."""
    found: dict[str, list[Outcome]] = {protocol: [] for protocol in protocols}
    for language, own in groupby(sorted(cases, key=lambda case: case.language), lambda case: case.language):
        rows = [list(some) for _, some in groupby(own, lambda case: case.question)]
        marked = [
            QuestionInput(
                some[0].question, [ReferenceInput(some[0].reference)], [case.answer for case in some]
            )
            for some in rows
        ]
        bare = [
            replace(each, answers=[AnswerInput(answer.text) for answer in each.answers]) for each in marked
        ]
        suggest = Adaptive.of(CourseInput(marked, language), encoder).suggest
        for protocol, results in found.items():
            if protocol == OTHER_MARKS:
                courses = [[*marked[:at], bare[at], *marked[at + 1 :]] for at in range(len(rows))]
                suggestions = [suggest(CourseInput(each, language))[at] for at, each in enumerate(courses)]
            else:
                suggestions = suggest(CourseInput(marked if protocol == OWN_MARKS else bare, language))
            for some, its in zip(rows, suggestions, strict=True):
                results += [Outcome(*pair) for pair in zip(some, its, strict=True) if pair[0].counts]
    return found


def without_floor() -> AbstractContextManager:
    """Every risk is high while marks are few, which hides errors that a busier course would accept."""
    return patch.multiple(refreshing, FEWEST_MARKS=0, OPENING_MARKS=0)


def share(flags: Iterable[bool]) -> str:
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.1%})"


def main() -> None:
    encoder, rows = load_encoder(DEFAULT_ENCODER, MODELS_DIR), []
    for name, cases, protocols in [
        ("short_answers.csv", list(given_cases()), [NO_MARKS, OWN_MARKS, OTHER_MARKS]),
        ("Further cases", list(further_cases()), [NO_MARKS]),
    ]:
        floored = outcomes(cases, encoder, protocols)
        with without_floor():
            unfloored = outcomes(cases, encoder, protocols)
        for protocol in protocols:
            own, bare = floored[protocol], unfloored[protocol]
            rows.append(
                [
                    f"{name}: {protocol.lower()}",
                    share(not each.is_error for each in own if each.case.is_number),
                    share(not each.is_error for each in own),
                    share(each.is_error and not each.is_read for each in own),
                    share(each.is_error and not each.is_read for each in bare),
                    share(each.is_read for each in bare),
                ]
            )
    header = ["", "Numbers right", "All right", "Silent errors", "The same, no floor", "To read, no floor"]
    publish("short-answers", header, rows)


if __name__ == "__main__":
    main()
