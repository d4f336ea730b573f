from dataclasses import astuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from grading.scoring.metrics import agreement, exact_accuracy, quadratic_weighted_kappa


def test_figures_of_a_small_example():
    figures = agreement([1, 2, 5], [1, 3, 2])
    assert astuple(figures) == pytest.approx((3, 0.24019, 4 / 3, (10 / 3) ** 0.5, 2 / 3, 1 / 6, 1 / 3), 1e-4)


def test_undefined_figures_are_none():
    assert astuple(agreement([], [])) == (0, *[None] * 6)
    constant = agreement([0.1 + 0.2, 0.3], [0.3, 0.3], step=0.1)
    assert (constant.pearson, constant.kappa, constant.accuracy) == (None, None, 1)


def test_halves_round_up_to_the_step():
    assert exact_accuracy([0.15, 0.25, 0.34], [0.2, 0.3, 0.4], step=0.1) == pytest.approx(2 / 3)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2))
def test_kappa_is_cohens_with_quadratic_weights(pairs):
    x, y = zip(*pairs, strict=True)
    assume(len({*x, *y}) > 1)
    expected = cohen_kappa_score(x, y, labels=range(6), weights="quadratic")
    assert quadratic_weighted_kappa(x, y) == pytest.approx(expected, abs=1e-9)
