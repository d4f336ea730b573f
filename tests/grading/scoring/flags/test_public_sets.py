import csv

import pytest
from django.conf import settings

from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.flags import decide, examine
from grading.scoring.methods import suggest
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ReferenceInput
from tests.datasets import dataset

REASONS = {
    "negated": Flag.NEGATION,
    "opposite": Flag.CHANGED_WORD,
    "swapped": Flag.SWAPPED,
    "number": Flag.NUMBER,
    "number word": Flag.NUMBER,
    "symbols": Flag.SYMBOL,
    "hedge": Flag.HEDGE,
    "keywords": Flag.KEYWORDS,
    "repeated": Flag.KEYWORDS,
    "echo": Flag.ECHO,
}


def by_question(name):
    questions = {}
    with dataset(name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            questions.setdefault(row["question_id"], []).append(row)
    return list(questions.values())


def references(row):
    return [ReferenceInput(text.strip()) for text in row["reference"].split("|||")]


def test_no_probe_fools_the_default_method():
    encoder, results = load_encoder(DEFAULT_ENCODER, settings.MODELS_DIR), []
    for rows in by_question("probes.csv"):
        question = QuestionInput(
            rows[0]["question"], references(rows[0]), [AnswerInput(row["answer"]) for row in rows]
        )
        (suggestions,) = suggest(CourseInput([question], rows[0]["language"]), "adaptive", encoder)
        results += zip(rows, suggestions, strict=True)

    def passes(row, suggestion):
        if row["expected"] == "wrong":
            return suggestion.credit < 0.5 or REASONS.get(row["kind"]) in suggestion.flags
        return suggestion.credit >= (1 if row["expected"] == "same" else 0.5) and not suggestion.flags

    assert [pair for pair in results if pair[0]["expected"] != "right" and not passes(*pair)] == []
    right = [passes(*pair) for pair in results if pair[0]["expected"] == "right"]
    assert sum(right) >= 0.75 * len(right)


@pytest.mark.parametrize("name", ["mohler2011", "scientsbank", "beetle", "id_rahutomo", "saf_en"])
def test_few_full_mark_answers_are_flagged(name):
    cold, warm = [], []
    for rows in by_question(f"{name}.csv"):
        full = [row["answer"] for row in rows if float(row["score"]) >= float(row["max_score"])]
        findings = examine(
            rows[0]["question"], references(rows[0]), full, "id" if name[:3] == "id_" else "en"
        )
        cold += decide(findings, [None] * len(full), [1.0] * len(full))
        warm += decide(findings, [1.0 if at < 3 else None for at in range(len(full))], [1.0] * len(full))[3:]
    for flags in (cold, warm):
        assert sum(map(bool, flags)) <= 0.05 * len(flags)
