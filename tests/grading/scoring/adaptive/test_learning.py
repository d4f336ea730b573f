from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.adaptive import Adaptive, suggest
from grading.scoring.types import AnswerInput, CourseInput, Flag, ReferenceInput
from tests.grading.scoring.adaptive.lesson import BLOOD, ICE, asking, by_text, lesson, marked

BUBBLES, MORE_BUBBLES = "It has air bubbles trapped inside.", "There are bubbles of air trapped in the ice."


@pytest.fixture(scope="module")
def score(encoder):
    adaptive = Adaptive.of(lesson(), encoder)
    return lambda marks: by_text(lesson(), adaptive.suggest(lesson(marks)))


def test_with_no_marks_right_answers_come_above_wrong_ones(score):
    cold = score({})
    for truth in (ICE, BLOOD):
        right, wrong = ([cold[text].credit for text in truth if truth[text] == mark] for mark in (1, 0))
        assert min(right) > max(0.5, *wrong)


def test_a_mark_moves_the_answers_like_it_most(score):
    accepted, refused = score({BUBBLES: 1}), score({BUBBLES: 0})
    moved = {text: accepted[text].credit - refused[text].credit for text in ICE if text != BUBBLES}
    assert max(moved, key=moved.get) == MORE_BUBBLES
    assert refused[MORE_BUBBLES].credit < 0.3 and accepted[MORE_BUBBLES].credit > 0.7


def test_a_mark_teaches_the_same_however_many_gave_that_answer(encoder):
    def others(copies):
        ice, blood = lesson().questions
        pair = [AnswerInput("Ice is lighter than water.", 1), AnswerInput("Water is lighter than ice.", 0)]
        scored = suggest(CourseInput([replace(ice, answers=[*ice.answers, *pair * copies]), blood]), encoder)
        return [each.credit for each in (*scored[0][: len(ICE)], *scored[1])]

    assert others(200) == pytest.approx(others(1), abs=0.01)


def test_strictness_carries_over_to_a_question_with_no_marks(score):
    strict, lenient = score({text: mark / 2 for text, mark in ICE.items()}), score(dict.fromkeys(ICE, 1))
    assert all(strict[text].credit < lenient[text].credit - 0.15 for text in BLOOD)


def test_intervals_narrow_as_the_marks_prove_predictable(score):
    text = "They carry things around."
    cold, taught = score({})[text], score(dict.fromkeys((ICE | BLOOD).keys() - {text}, 0.8))[text]
    assert taught.low <= 0.8 <= taught.high
    assert taught.high - taught.low < 0.75 * (cold.high - cold.low)


def test_an_interval_is_narrower_beside_a_marked_answer_than_far_from_any(score):
    scored = score({text: mark for text, mark in ICE.items() if text != MORE_BUBBLES})
    near, far = scored[MORE_BUBBLES], scored["They fight infections."]
    assert near.high - near.low < far.high - far.low


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(st.sampled_from([*ICE, *BLOOD]), st.floats(0, 1)))
def test_under_any_marks_each_is_kept_and_the_unmarked_are_reviewed_first(score, marks):
    scored = score(marks)
    assert all(0 <= each.low <= each.credit <= each.high <= 1 for each in scored.values())
    assert {text: scored[text].credit for text in marks} == marks
    for texts in (ICE, BLOOD):
        order = sorted(texts, key=lambda text: scored[text].review_rank)
        assert [scored[text].review_rank for text in order] == list(range(1, len(texts) + 1))
        assert order == sorted(order, key=marks.__contains__)


def test_a_common_answer_is_reviewed_first_and_once_and_blanks_last(encoder):
    question = lesson().questions[0]
    texts = ["", *ICE, *["because it is COLD"] * 5]
    (own,) = suggest(CourseInput([asking(question.text, question.references, texts)]), encoder)
    order = [
        text.lower().strip(".")
        for _, text in sorted(zip([each.review_rank for each in own], texts, strict=True))
    ]
    assert order[0] == "because it is cold"
    assert order[len(ICE) :] == ["because it is cold"] * 5 + [""]


def test_the_order_of_the_answers_changes_no_suggestion(encoder):
    course = lesson({BUBBLES: 0, "Ice is frozen water.": 0.5})
    backwards = CourseInput([replace(each, answers=each.answers[::-1]) for each in course.questions[::-1]])
    one, other = (by_text(each, suggest(each, encoder)) for each in (course, backwards))
    for text in one:
        assert one[text].credit == pytest.approx(other[text].credit, abs=1e-3)
        assert one[text].review_rank == other[text].review_rank


def test_an_answer_near_a_lesser_reference_gets_near_its_credit(encoder):
    references = [ReferenceInput("<head>"), ReferenceInput("<meta>", 0.5), ReferenceInput("<html>", 0)]
    texts = ["la balise head", "la balise meta", "la balise html"]
    question = asking("Quelle balise contient les informations pour le navigateur ?", references, texts)
    ((full, half, none),) = suggest(CourseInput([question], "fr"), encoder)
    assert full.credit > 0.75 > half.credit > 0.35 > none.credit


def test_a_muted_flag_is_neither_shown_nor_held_against_the_answer(encoder):
    question = asking(
        "Why does ice float?", ["Ice is less dense than water."], ["Ice is not less dense than water."]
    )
    (flagged,), (muted,) = suggest(
        CourseInput([question, replace(question, muted_flags=frozenset(Flag))]), encoder
    )
    assert Flag.NEGATION in flagged.flags and not muted.flags
    assert muted.credit > flagged.credit or muted.credit == 1


def test_with_no_reference_the_marks_alone_teach_it(encoder):
    marks = {BUBBLES: 0, "Because it is cold.": 0, "Ice has a lower density than water.": 1}
    course = CourseInput([marked(asking("Why does ice float on water?", [], ICE), marks)])
    scored = by_text(course, suggest(course, encoder))
    assert scored["because the ice is less dense"].credit > 0.5 > scored[MORE_BUBBLES].credit
