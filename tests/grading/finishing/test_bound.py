from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom

from grading.finishing.bound import is_off, most_off
from grading.finishing.statements import Claim


def test_no_error_in_30_of_300_gives_a_bound_under_13_per_cent():
    claim = Claim(most_off(300, 30, 0), 270)
    assert (claim.off, claim.percent) == (33, 12.3)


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


def test_a_gap_of_just_the_tolerance_is_not_off():
    assert not is_off(Decimal(4), Decimal(5), Decimal(5), 20)
    assert is_off(Decimal("3.99"), Decimal(5), Decimal(5), 20)
