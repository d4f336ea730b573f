import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom

from grading.finishing.bound import is_too_many, most_off


def test_no_error_in_30_of_300_gives_a_bound_under_13_per_cent():
    assert most_off(300, 30, 0) == 33


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data(), st.integers(30, 20_000), st.integers(1, 8))
def test_the_bound_is_the_last_count_that_the_sample_does_not_rule_out(data, pool, number):
    sample = data.draw(st.integers(1, min(200, pool - 1)))
    errors = data.draw(st.integers(0, sample))
    off, risk = errors + most_off(pool, sample, errors, number), 0.05 / 2**number
    assert hypergeom.cdf(errors, pool, off, sample) >= risk * (1 - 1e-6)
    assert off - errors == pool - sample or hypergeom.cdf(errors, pool, off + 1, sample) < risk * (1 + 1e-6)


@pytest.mark.parametrize(("pool", "sample"), [(30, 20), (300, 30), (1000, 50)])
def test_six_checks_together_risk_under_5_per_cent_whatever_is_true(pool, sample):
    risk = 0
    for number in range(1, 7):
        claims = [errors + most_off(pool, sample, errors, number) for errors in range(sample + 1)]
        # The worst truth is one more than some claim, and every sample with no more errors then fails.
        risk += max(hypergeom.cdf(k, pool, off + 1, sample) for k, off in enumerate(claims) if off < pool)
    assert 0.02 < risk < 0.05


def test_a_sample_fails_only_with_more_errors_than_luck_explains():
    assert [errors for errors in range(7) if is_too_many(errors, 300, 15, 30)] == [4, 5, 6]
    assert not is_too_many(2, 10, 2, 10) and is_too_many(3, 10, 2, 10)
    assert not is_too_many(0, 10, 0, 0) and not is_too_many(10, 10, 50, 10)
