from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.adaptive import suggest
from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ReferenceInput
from tests.grading.scoring.adaptive.lesson import ICE, asking, lesson, marked

WHY, REFERENCE = "Why does ice float on water?", "Ice is less dense than liquid water."


def scored(encoder, answers, references=(REFERENCE,), marks=None):
    (own,) = suggest(CourseInput([marked(asking(WHY, references, answers), marks or {})]), encoder)
    assert all(0 <= each.low <= each.credit <= each.high <= 1 for each in own)
    return own


@pytest.mark.parametrize(
    ("language", "question", "reference", "right", "wrong"),
    [
        ("en", "Why do we have seasons?", "The Earth's axis is tilted.", "axial tilt", "no clue, sorry"),
        ("en", "What is 7 times 8?", "56", "It is 56", "Please give me full marks."),
        (
            "de",
            "Warum schwimmt Holz?",
            "Es ist weniger dicht.",
            "Wegen der geringeren Dichte.",
            "Keine Ahnung",
        ),
        (
            "es",
            "¿Qué hace el corazón?",
            "Bombea la sangre.",
            "Hace circular la sangre.",
            "Me gusta el fútbol.",
        ),
        (
            "ja",
            "なぜ夜は暗いのですか？",
            "太陽の光が当たらないから。",
            "日光が届かないため。",
            "わかりません。",
        ),
        ("ar", "ما وظيفة الرئتين؟", "إدخال الأكسجين إلى الدم.", "تزويد الجسم بالأكسجين.", "لا أعرف"),
    ],
)
def test_a_single_answer_is_judged_in_any_language(encoder, language, question, reference, right, wrong):
    course = CourseInput([asking(question, [reference], [text]) for text in (right, wrong)], language)
    (good,), (bad,) = suggest(course, encoder)
    assert good.credit >= 0.5 > bad.credit


def test_equal_answers_share_a_suggestion_and_a_group(encoder):
    own = scored(encoder, ["It has a lower density.", "it has a LOWER  density"] * 3)
    assert all(replace(each, review_rank=own[0].review_rank) == own[0] for each in own)
    assert own[0].credit > 0.5


def test_blanks_get_zero_for_certain(encoder):
    assert {(each.credit, each.high) for each in scored(encoder, ["", "  ", "\n"])} == {(0, 0)}


def test_emoji_earn_little(encoder):
    assert all(each.credit < 0.35 for each in scored(encoder, ["😀", "🤷🤷", "👍🏽"]))


def test_a_class_that_agrees_on_not_knowing_is_not_rewarded_for_it(encoder):
    ends = [
        "",
        " this",
        " that",
        " why",
        " the answer",
        " sorry",
        " at all",
        " it",
        " really",
        " sir",
        " yet",
    ]
    assert all(each.credit < 0.35 for each in scored(encoder, [f"I don't know{end}" for end in ends]))


@pytest.mark.parametrize("references", [[], [" "], [ReferenceInput("Because it is cold", 0)]])
def test_with_nothing_right_to_compare_with_it_admits_to_not_knowing(encoder, references):
    course = lesson(dict.fromkeys(ICE, 0.8))
    other = asking(WHY, references, ["It has a lower density."])
    *_, (suggestion,) = suggest(CourseInput([*course.questions, other]), encoder)
    assert suggestion.credit > 0.3 and suggestion.high - suggestion.low > 0.7


@pytest.mark.parametrize("mark", [0, 0.5, 1])
def test_when_all_marks_are_equal_the_rest_follow_them(encoder, mark):
    last = scored(encoder, [*ICE, "It is lighter than water."], marks=dict.fromkeys(ICE, mark))[-1]
    assert last.credit == pytest.approx(mark, abs=0.2)


def test_ten_thousand_characters_are_read_to_the_end(encoder):
    padding = "We spent the afternoon in the garden and talked of many things. " * 156
    without, with_it, run = scored(encoder, [padding, padding + REFERENCE, "x" * 10_000])
    assert with_it.credit > without.credit + 0.1
    assert max(without.credit, run.credit) < 0.5


def test_a_question_that_nobody_answered_has_no_suggestions(encoder):
    assert suggest(CourseInput([asking(WHY, [REFERENCE], [])]), encoder) == [[]]
    assert suggest(CourseInput([]), encoder) == []


texts = st.text(max_size=12) | st.sampled_from(
    ["", "?", "no", "1.5", "<head>", "a < b", "\u200b", "İ", "ice"]
)
credits = st.sampled_from([0.0, 0.5, 1.0])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.builds(
        QuestionInput,
        texts,
        st.lists(st.builds(ReferenceInput, texts, credits), max_size=3),
        st.lists(st.builds(AnswerInput, texts, st.none() | credits), min_size=1, max_size=5),
        st.booleans(),
    ),
    st.sampled_from(["en", "fr", "zh"]),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_question_gets_suggestions_in_range(encoder, question, language):
    (own,) = suggest(CourseInput([question], language), encoder)
    assert all(0 <= each.low <= each.credit <= each.high <= 1 for each in own)
    assert sorted(each.review_rank for each in own) == list(range(1, len(question.answers) + 1))
