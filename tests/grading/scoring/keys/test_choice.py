from dataclasses import replace
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.keys import ChoiceKey, Option, even_credits, new_option_id

CAPITAL = ChoiceKey([Option("p", "Pariss", 1), Option("v", "Vichy", 0.5), Option("l", "Lyon", -0.5)])


def several(credits, **options):
    rows = [Option(str(at), f"Option {at}", credit) for at, credit in enumerate(credits)]
    return ChoiceKey(rows, several=True, **options)


def credits(key, *choices):
    return [key.score(key.answer_text(ids)).credit for ids in choices]


def test_one_option_earns_its_credit_and_never_less_than_nothing():
    assert credits(CAPITAL, "p", "v", "l", "") == [1, 0.5, 0, 0]
    assert credits(ChoiceKey.true_or_false(False), "t", "f") == [0, 1]


def test_moodles_rounded_thirds_make_full_marks():
    key = several([0.3333333, 0.3333333, 0.3333333, -1])
    assert credits(key, "012", "01", "0123") == [1, 0.666667, 0]


def test_even_credits_take_a_share_for_each_wrong_option():
    key = several(even_credits([True, True, False, False]))
    assert credits(key, "01", "0", "012", "0123") == [1, 0.5, 0.5, 0]
    assert credits(replace(key, all_or_nothing=True), "01", "0", "012") == [1, 0, 0]


def test_a_stored_answer_survives_a_corrected_and_reordered_key():
    stored = CAPITAL.answer_text(["p"])
    corrected = ChoiceKey([Option("l", "Lyon"), Option("p", "Paris", 1)])
    assert stored == "[p] Pariss"
    assert [option.text for option in corrected.chosen(stored)] == ["Paris"]
    assert corrected.score(stored).credit == 1


def test_what_names_no_single_option_goes_to_a_person():
    assert credits(CAPITAL, "x", "pv") == [None, None]
    assert [CAPITAL.score(text).credit for text in ("Vichy", "Nice")] == [0.5, None]


def test_each_student_keeps_an_order_of_their_own():
    key = replace(CAPITAL, shuffle=True)
    longer = replace(key, options=[Option(new_option_id("pvl"), "Nice"), *key.options])
    assert {tuple(key.options_for(str(seed))) for seed in range(60)} == set(permutations(key.options))
    assert [each for each in longer.options_for("7") if each.text != "Nice"] == key.options_for("7")
    assert CAPITAL.options_for("7") == CAPITAL.options


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("[]01 \n\r\u2028a"), min_size=3, max_size=3), st.lists(st.sampled_from("012")))
def test_no_wording_changes_what_was_chosen(texts, ids):
    key = ChoiceKey([Option(str(at), f"{text}{'x' * (at + 1)}", 0.5) for at, text in enumerate(texts)], True)
    assert key.answer_text(ids) == key.answer_text(ids[::-1])
    assert {option.id for option in key.chosen(key.answer_text(ids))} == set(ids)
