from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.keys import Accepted, ExactKey

seeded = settings(derandomize=True, deadline=None, max_examples=300)


def credit(text, accepted, **options):
    return ExactKey([Accepted(accepted)], **options).score(text).credit


@pytest.mark.parametrize(
    ("option", "accepted", "text"),
    [
        ("match_case", "Co", "CO"),
        ("match_case", "sıvı", "SIVI"),
        ("match_case", "İzmir", "izmir"),
        ("match_accents", "habló", "hablo"),
        ("match_accents", "القلب", "الْقَلْبُ"),
        ("match_punctuation", "e-mail", "“email”."),
        ("match_punctuation", "return 0;", "return 0"),
    ],
)
def test_an_option_decides_whether_a_difference_counts(option, accepted, text):
    assert credit(text, accepted, **{option: False}) == 1
    assert credit(text, accepted, **{option: True}) == 0


@pytest.mark.parametrize(
    ("accepted", "text"),
    [("-5", "5"), ("1.5", "15"), (".5", "5"), ("1 2", "12"), ("C#", "C"), (";", ":"), ("कि", "की")],
)
def test_signs_that_carry_meaning_always_count(accepted, text):
    assert credit(text, accepted, match_accents=False) == 0


@pytest.mark.parametrize(
    ("accepted", "wrong", "right"),
    [
        ("x-1", "x1", "X − 1."),
        ("-x", "x", "- x"),
        ("x", "-x", "(x)"),
        ("5!", "5", "5 !"),
        ("(a+b)*c", "a+b*c", "(a + b) * c"),
        ("a+b*c", "(a+b)*c", "a + b*c"),
        ("f'(x)", "f(x)", "f’(x)"),
        ("y = sin(x) - 1", "y = sin(x - 1)", "y=sin(x)-1"),
        ("X-ray", "ray", "x ray!"),
    ],
)
def test_a_formula_keeps_its_minus_signs_and_brackets(accepted, wrong, right):
    assert (credit(wrong, accepted), credit(right, accepted)) == (0, 1)
    key = ExactKey([Accepted(accepted)])
    assert key.compared(wrong) != key.compared(right)


def test_the_closest_row_decides():
    rows = [Accepted("*", 0.1), Accepted("Polish"), Accepted("polish", 0), Accepted("Pol*", 0.5)]
    key = ExactKey(rows, wildcards=True)
    results = [tuple(key.score(text)) for text in ("Polish", "polish", "POLISH", "Poland", "\u200b")]
    assert results == [(1, 1), (0, 2), (1, 1), (0.1, 0), (0, None)]


def test_a_star_is_a_wildcard_only_if_asked():
    assert [credit("a+b", "a*b"), credit("a+b", "a*b", wildcards=True)] == [0, 1]
    assert [credit(text, r"a\*b", wildcards=True) for text in ("a*b", "a+b")] == [1, 0]


def test_many_wildcards_do_not_hang():
    assert credit("a" * 20_000, "*a" * 900 + "b", wildcards=True) == 0


@seeded
@given(st.text("ab*", min_size=1), st.text("ab", min_size=1))
def test_wildcards_match_as_a_shell_does(pattern, text):
    assert credit(text, pattern, wildcards=True, match_punctuation=True) == fnmatchcase(text, pattern)


@seeded
@given(st.text("aÉ*\\ .1", min_size=1).filter(str.strip), *[st.booleans()] * 4)
def test_an_accepted_spelling_earns_its_credit_and_opens_no_wildcard(text, case, accents, punctuation, stars):
    key = ExactKey([Accepted("x")], case, accents, punctuation, stars).accepting(text, 0.5)
    assert [key.score(each).credit for each in (text, "x", f"{text}z")] == [0.5, 1, 0]
