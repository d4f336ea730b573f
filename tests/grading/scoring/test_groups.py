from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.equality import equality_key
from grading.scoring.flags import examine
from grading.scoring.groups import BLOCK, group
from grading.scoring.types import ReferenceInput


def groups(texts, marks=None, vectors=None, reference="Something else entirely."):
    """By default the encoder sees no difference at all, so only the findings keep answers apart."""
    findings = examine("Why?", [ReferenceInput(reference)], texts)
    return group(np.ones((len(texts), 1), np.float32) if vectors is None else vectors, findings, marks)


def test_answers_that_say_the_same_share_a_group():
    assert groups(["The rod gets longer", "the rod becomes longer!", "A rod will get longer"]) == [1, 1, 1]


def test_answers_that_are_far_apart_do_not():
    assert groups(["cats", "dogs", "CATS."], vectors=np.eye(2, dtype=np.float32)[[0, 1, 0]]) == [1, 2, 1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("it is safe", "it isn't safe"),
        ("the lamp is lit but the bell is not rung", "the lamp is not lit but the bell is rung"),
        ("Yes, it floats", "No, it floats"),
        ("it has 3 legs", "it has four legs"),
        ("x < y", "x <= y"),
        ("5 mW", "5 MW"),
        ("the price rises", "the price falls"),
        ("the atom is stable", "the atom is unstable"),
        ("an exothermic step", "an endothermic step"),
        ("cats chase mice", "mice chase cats"),
        ("cats chase mice", "cats are chased by mice"),
        ("blood flows to the heart", "blood flows from the heart"),
        ("🙂", "🙁"),
        ("", "the"),
    ],
)
def test_a_difference_that_would_be_flagged_keeps_answers_apart(one, other):
    assert groups([one, other]) == [1, 2]


def test_a_vague_answer_does_not_join_two_that_disagree():
    first, second, _ = groups(["cats chase mice", "mice chase cats", "they chase"])
    assert first != second


def test_answers_with_different_marks_are_kept_apart():
    texts = ["it melts", "it will melt", "that melts"]
    assert groups(texts, [None, 1.0, 1.0]) == [1, 1, 1]
    assert len(set(groups(texts, [None, 1.0, 0.0])[1:])) == 2


def test_a_class_larger_than_a_block_is_still_grouped():
    size = 4 * BLOCK
    texts = ["melt" + "".join("aeiou"[int(digit)] for digit in np.base_repr(at, 5)) for at in range(size)]
    numbers = np.array(groups(texts, vectors=np.eye(2, dtype=np.float32)[np.arange(size) % 2]))
    assert set(numbers[::2]).isdisjoint(numbers[1::2])
    assert len(set(numbers)) < size / 8


WORDS = ["cats", "mice", "Owls", "owls", "chase", "not", "2", "3", "+", "the"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=4, unique_by=str.lower), max_size=12), st.randoms())
def test_equal_answers_always_share_a_group_and_opposed_ones_never(answers, chance):
    texts = [" ".join(words) for words in answers]
    numbers = groups(texts)
    for (one, its), (other, theirs) in combinations(zip(texts, numbers, strict=True), 2):
        assert its == theirs or equality_key(one) != equality_key(other)
        if its == theirs:
            first, second = ([w for w in text.lower().split() if w != "the"] for text in (one, other))
            assert set(first) & {"not", "2", "3", "+"} == set(second) & {"not", "2", "3", "+"}
            shared = set(first) & set(second) - {"not"}
            assert [w for w in first if w in shared] == [w for w in second if w in shared]
    shuffled = chance.sample(texts, len(texts))
    assert len(set(groups(shuffled))) == len(set(numbers))
