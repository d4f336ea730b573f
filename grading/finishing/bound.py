"""What a random sample proves about the answers that were not drawn."""

from bisect import bisect_left
from decimal import Decimal

RISK = 0.05


def is_off(given: Decimal, suggested: Decimal, out_of: Decimal, tolerance: int) -> bool:
    """Whether a suggestion misses the mark by more than `tolerance` per cent of the points."""
    return abs(given - suggested) * 100 > out_of * tolerance


def most_off(pool: int, sample: int, errors: int, number: int = 1) -> int:
    """The most that may be off among the answers not drawn, by the exact hypergeometric bound.

    Check `number` takes half of the risk that the checks before it left. The risks thus sum to under 5%,
    and the bounds hold together, however often someone checks and whichever result they act on.
    """
    from scipy.stats import hypergeom  # slow to load, so not at start-up

    risk = RISK * 0.5**number

    def is_ruled_out(off: int) -> bool:
        return bool(hypergeom.cdf(errors, pool, errors + off, sample) < risk)

    return bisect_left(range(pool - sample + 1), True, key=is_ruled_out) - 1
