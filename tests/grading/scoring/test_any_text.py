"""The scorer on text in many scripts, as answer, reference and question."""

import random
import sys
import tracemalloc
import unicodedata

import pytest

from grading.scoring.flags import examine
from grading.scoring.methods import suggest
from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ReferenceInput

SAMPLES = """not no yes less by or and un a A tidak pas l' n't 1. 2) 1/2 -0 1e999 x+y=2 <b> ( ) / -> ... ² ½
    ٣ ৩ القمر يعكس لا ـــ ـ ً ﷺ ﹰ אוֹר नहीं ि น้ำ ่ 月亮 の ｶﾞ ﾞ 달 ᅟ ნათელი ሰላም свет
    İ ß ǅ ͺ ´ é 👩\u200d🔬 \u200b \u202e \0"""
SCRIPTS = [(0x20, 0x7F), (0xA0, 0x370), (0x370, 0x590), (0x590, 0x900), (0x900, 0x1100), (0x1100, 0x2000)]
SCRIPTS += [(0x2000, 0x3400), (0x4E00, 0xD7A4), (0xFB00, 0x10000), (0x1D400, 0x1FB00)]


def any_text(chance):
    def word():
        if chance.random() < 0.7:
            return chance.choice(SAMPLES.split())
        script = chance.choice(SCRIPTS)
        return "".join(chr(chance.randrange(*script)) for _ in range(chance.randint(1, 6)))

    return "".join(
        word() + chance.choice(["", " ", " ", "\n"]) for _ in range(chance.choice([1, 1, 2, 4, 9]))
    )


def any_question(chance):
    references = [ReferenceInput(any_text(chance), credit) for credit in (1, chance.choice([0, 0.5, 1]))]
    texts = [any_text(chance) for _ in range(4)] + [f"{references[0].text} {any_text(chance)}"]
    answers = [AnswerInput(text, chance.choice([None, None, 0, 1])) for text in texts]
    return QuestionInput(any_text(chance), references, answers, case_sensitive=chance.random() < 0.3)


@pytest.mark.parametrize("language", ["en", "fr", "id", "ar"])
def test_every_method_scores_any_text(encoder, language):
    chance = random.Random(language)
    course = CourseInput([any_question(chance) for _ in range(12)], language)
    for method in ("adaptive", "svm", "sts", "sts-paper", "cosine"):
        credits = [each.credit for question in suggest(course, method, encoder) for each in question]
        assert len(credits) == 60
        assert all(0 <= credit <= 1.000001 for credit in credits)


def test_every_letter_that_normalises_to_marks_or_nothing_can_be_a_word():
    odd = ["ـ"]
    for letter in filter(str.isalpha, map(chr, range(sys.maxunicode))):
        if not unicodedata.normalize("NFKD", letter).replace("ـ", " ").isalpha():
            odd.append(letter)
    texts = [f"light {letter} {letter * 3}" for letter in odd]
    assert len(examine("Why?", [ReferenceInput("light")], texts, "fr")) == len(texts) > 100


def test_a_stretching_stroke_is_no_word():
    plain, stretched = examine(
        "لماذا", [ReferenceInput("القمر يعكس")], ["القمر يعكس", "القمر ـــ يعكس"], "ar"
    )
    assert (stretched.covered, stretched.order) == (plain.covered, plain.order)


def test_a_long_reference_and_a_long_answer_take_little_memory(encoder):
    question = QuestionInput(
        "Sum?", [ReferenceInput("x+" * 5000)], [AnswerInput("x+" * 4999 + "y"), AnswerInput("A cat.")]
    )
    suggest(
        CourseInput([QuestionInput("Sum?", [ReferenceInput("x+x")], [AnswerInput("cats")])]),
        "adaptive",
        encoder,
    )
    tracemalloc.start()
    try:
        [[near, far]] = suggest(CourseInput([question]), "adaptive", encoder)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert near.credit > far.credit
    assert peak < 150e6


def test_the_end_of_a_long_reference_counts(encoder):
    reference = ReferenceInput(
        "The weather was mild and nothing much happened. " * 80 + "Volcanoes erupt lava."
    )
    answers = [AnswerInput("Volcanoes erupt lava."), AnswerInput("Bankers count money.")]
    [[ending, unrelated]] = suggest(
        CourseInput([QuestionInput("What?", [reference], answers)]), "adaptive", encoder
    )
    assert ending.credit > unrelated.credit
