from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.adaptive import Adaptive
from grading.scoring.types import AnswerInput, CourseInput
from tests.grading.scoring.adaptive.lesson import BLOOD, ICE, asking, by_text, lesson, marked

OPENINGS = ["", "I think ", "Because ", "We saw that ", "It floats since ", "My answer is that ", "Well, "]
RIGHT = ["ice is less dense than water", "its density is lower", "water is denser", "ice has a low density"]
WRONG = ["it is cold", "fish push it up", "the wind lifts it", "it is white and shiny"]
TRUTH = {start + end: float(end in RIGHT) for start, end in product(OPENINGS, RIGHT + WRONG)} | ICE
HIDDEN_RIGHT, HIDDEN_WRONG, NEW, EMOJI = f"Well, {RIGHT[0]}", f"Well, {WRONG[0]}", "Hydrogen bonds", "🧊"
SHOWN = {text: mark for text, mark in TRUTH.items() if not text.startswith("Well")}
COURSE = CourseInput(
    [
        asking("Why does ice float?", ["Ice is less dense than liquid water."], [*TRUTH, NEW, EMOJI]),
        lesson().questions[1],
    ]
)


def scoring(course, encoder):
    adaptive = Adaptive.of(course, encoder)

    def score(marks, step=0):
        questions = [replace(marked(question, marks), step=step) for question in course.questions]
        return by_text(course, adaptive.suggest(CourseInput(questions)))

    return score


@pytest.fixture(scope="module")
def score(encoder):
    return scoring(COURSE, encoder)


def test_an_answer_like_the_marked_ones_gets_their_mark_with_little_risk(score):
    scored = score(SHOWN)
    right, wrong = scored[HIDDEN_RIGHT], scored[HIDDEN_WRONG]
    assert (right.mark, wrong.mark) == (1, 0)
    assert max(right.risk, wrong.risk) < min(0.1, scored[NEW].risk)
    assert max(right.priority, wrong.priority) < scored[NEW].priority


def test_the_suggestion_is_a_mark_that_the_marker_gives_and_no_mean(score):
    scored = score({text: 0.875 if mark else 0.125 for text, mark in SHOWN.items()}, step=0.125)
    assert (scored[HIDDEN_RIGHT].mark, scored[HIDDEN_WRONG].mark) == (0.875, 0.125)
    assert scored[NEW].mark in (0.125, 0.875)


@pytest.mark.parametrize("seed", range(6))
def test_marks_given_at_random_leave_the_risks_high_on_average(score, seed):
    random = Random(seed)
    scored = score({text: random.randint(0, 1) for text in SHOWN})
    assert fmean(scored[text].risk for text in TRUTH.keys() - SHOWN.keys()) > 0.25


def test_a_text_with_no_letter_or_digit_is_never_sure_and_comes_up_for_reading(score):
    scored = score(SHOWN)[EMOJI]
    assert min(scored.risk, scored.priority) > 0.25


def test_nothing_is_sure_until_the_course_has_twenty_marks(score):
    assert score(dict(list(SHOWN.items())[:19]))[HIDDEN_RIGHT].risk > 0.25


@pytest.mark.parametrize("given", [0, 1, 2])
def test_a_question_needs_three_marks_of_its_own_and_they_come_first(score, given):
    marks = dict(list(BLOOD.items())[3 : 3 + given])
    scored = score(SHOWN | marks)
    assert all(scored[text].risk > 0.25 for text in BLOOD.keys() - marks.keys())
    opening = {text for text, each in scored.items() if each.priority > 1}
    assert len(opening) == 3 - given and opening <= BLOOD.keys()


def test_a_few_sure_answers_are_picked_at_random_and_stay_picked(encoder):
    texts = [
        f"Ice is less dense than water, says {a}{b}{c}"
        for a, b, c in product("bcdfgh", "aeiou", "klmnprstvz")
    ]
    question = asking("Why does ice float?", ["Ice is less dense."], [*TRUTH, *texts])
    score = scoring(CourseInput([question]), encoder)

    def picked(marks):
        scored = score(marks)
        return {text for text in texts if scored[text].priority > max(0.2, scored[text].risk + 0.01)}

    assert 1 <= len(picked(SHOWN)) <= 15
    assert picked(SHOWN) == picked(TRUTH)


def test_equal_answers_with_marks_far_apart_leave_their_copies_unsure(encoder):
    question = replace(
        lesson().questions[0], answers=[AnswerInput("Cold", 0), AnswerInput("cold", 1), AnswerInput("COLD")]
    )
    course = CourseInput([question])
    assert Adaptive.of(course, encoder).suggest(course)[0][2].risk == 1


@pytest.fixture(scope="module")
def score_lesson(encoder):
    return scoring(lesson(), encoder)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.sampled_from([*ICE, *BLOOD]), st.floats(0, 1)),
    st.sampled_from([1, 0.5, 1 / 3, 0.4, 0.125, 0.0005, 2]),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_under_any_marks_a_suggestion_is_allowed_or_was_given_in_its_question(score_lesson, marks, step):
    scored = score_lesson(marks, step)
    for texts in (ICE, BLOOD):
        given = [marks[text] for text in texts if text in marks]
        for text in texts:
            each = scored[text]
            nearest = [1, round(each.mark / step) * step, *given]
            assert min(abs(each.mark - mark) for mark in nearest) < 1e-5
            assert 0 <= each.mark <= 1 and 0 <= each.risk <= 1
        order = sorted((scored[text] for text in texts), key=lambda each: each.review_rank)
        assert order == sorted(order, key=lambda each: -each.priority)
    assert all((scored[text].mark, scored[text].risk) == (mark, 0) for text, mark in marks.items())
