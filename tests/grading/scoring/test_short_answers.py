import os
from dataclasses import replace

import pytest

from benchmarks import short_answers
from grading.scoring.methods import suggest
from grading.scoring.stopping import MOST_RISK
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ReferenceInput


@pytest.fixture
def scored(encoder):
    """Each unmarked text's suggestion, in a course with marks enough for a low risk."""

    def score(question, references, *texts, marks=()):
        references = [ReferenceInput(references)] if isinstance(references, str) else references
        answers = [*map(AnswerInput, texts), *(AnswerInput(*each) for each in marks)]
        with short_answers.without_floor():
            return suggest(CourseInput([QuestionInput(question, references, answers)]), encoder=encoder)[0][
                : len(texts)
            ]

    return score


def sure_marks(suggestions):
    """None for one that a person must read."""
    return [None if each.flags or each.risk > MOST_RISK else each.mark for each in suggestions]


def test_numbers_are_compared_by_value(scored):
    texts = "1200 microseconds", "I think 0.0012 s", "1.20 ms", "12 ms", "1.2 s", "1.2 ms or 12 ms"
    assert sure_marks(scored("How long does it take?", "1.2 ms", *texts)) == [1, 1, 1, 0, 0, None]


@pytest.mark.parametrize("reference", ["About 8 minutes.", "It is 8 minutes"])
def test_small_words_round_a_references_number_do_not_hide_it(scored, reference):
    texts = "480 seconds", "about eight minutes", "About 3 minutes.", "About 80 minutes.", "8 seconds"
    suggestions = scored("How long does sunlight take to reach us?", reference, *texts)
    assert [each.mark for each in suggestions] == [1, 1, 0, 0, 0]
    assert sure_marks(suggestions) == [1, 1, None, None, None]


def test_a_near_miss_or_a_missing_unit_is_read(scored):
    assert sure_marks(scored("How fast is sound?", "340 m/s", "343 m/s", "340", "0.34")) == [None] * 3


def test_a_mark_against_the_rule_sends_its_like_to_a_person(scored):
    suggestions = scored("What is 3 times 7?", "12", "21.0", "twelve", marks=[("21", 1)])
    assert sure_marks(suggestions) == [None, 1]


def test_yes_and_no_are_read_in_any_form(scored):
    texts = "no", "N", "false", "Yes", "no idea", "No idea, sorry."
    assert sure_marks(scored("Is a whale a fish?", "No", *texts)) == [1, 1, 1, 0, 0, 0]


def test_the_right_reason_does_not_save_the_wrong_verdict(scored):
    [wrong] = scored(
        "True or false?", "False, because ice is less dense.", "True, because ice is less dense."
    )
    assert (wrong.mark, wrong.flags) == (0, (Flag.NEGATION,))


def test_an_option_and_its_letter_are_one_answer(scored):
    suggestions = scored("Which is a gas? a) iron b) argon c) tin", "B", "argon", "(b)", "tin", "b) tin")
    assert sure_marks(suggestions) == [1, 1, 0, None]


def test_a_sequence_in_another_order_loses_its_marks(scored):
    [wrong] = scored("Give the stages in order.", "egg, larva, pupa", "larva, egg, pupa")
    assert (wrong.mark, wrong.flags) == (0, (Flag.SWAPPED,))


def test_an_unseen_term_is_read_once_for_all_who_wrote_it(scored):
    marks = [("DNS", 0), ("DHCP", 0), ("TCP", 0), ("Address Resolution Protocol", 1)]
    suggestions = scored("Which protocol?", "ARP", "RARP", "address resolution protocol", marks=marks)
    assert sure_marks(suggestions) == [None, 1]


@pytest.mark.parametrize(
    ("question", "reference", "text"),
    [
        ("Give a carrier's genotype.", "Aa", "aa"),
        ("Start the loop.", "while n > 0:", "while n > 0;"),
        ("Punctuate: well we left", "Well, we left.", "Well we, left."),
    ],
)
def test_the_wrong_capital_or_sign_earns_nothing_until_a_person_looks(scored, question, reference, text):
    [wrong] = scored(question, reference, text)
    assert (wrong.mark, wrong.flags) == (0, (Flag.SYMBOL,))


def test_a_sentence_without_its_comma_keeps_its_marks(scored):
    assert sure_marks(
        scored("Why?", "It is cold, so the water freezes.", "it is cold so the water freezes")
    ) == [1]


@pytest.mark.parametrize("method", ["adaptive", "sts"])
def test_a_reference_or_a_mark_tells_spellings_apart(encoder, method):
    answers = [AnswerInput("Polish"), AnswerInput("polish"), AnswerInput("POLISH")]
    by_reference = QuestionInput("Which?", [ReferenceInput("Polish"), ReferenceInput("polish", 0)], answers)
    by_mark = replace(
        by_reference, references=[ReferenceInput("Polish")], answers=[*answers, AnswerInput("polish", 0)]
    )
    for right, wrong, unseen, *_ in suggest(CourseInput([by_reference, by_mark]), method, encoder):
        assert sure_marks([right, wrong]) == [1, 0]
        assert unseen.flags == (Flag.CONFLICT,)


@pytest.mark.skipif(not os.environ.get("SHORTMARK_DATASETS"), reason="SHORTMARK_DATASETS is not set")
def test_few_hard_short_answers_are_wrong_in_silence(encoder):
    protocols = [short_answers.NO_MARKS, short_answers.OWN_MARKS]
    with short_answers.without_floor():
        results = short_answers.outcomes(short_answers.given_cases(), encoder, protocols)
    for outcomes in results.values():
        numbers = [each for each in outcomes if each.case.is_number]
        assert sum(each.is_error for each in numbers) <= 0.05 * len(numbers)
        assert sum(each.is_error and not each.is_read for each in outcomes) <= 0.02 * len(outcomes)
