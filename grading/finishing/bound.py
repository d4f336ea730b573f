"""What a random sample shows about the answers that were not drawn."""

from bisect import bisect_left
from math import comb

RISK = 0.05
TOO_RARE = 0.1  # a sample this unlikely under the target speaks against the target


def chance_of_at_most(errors: int, pool: int, off: int, sample: int) -> float:
    """The hypergeometric distribution function. It is exact, and spares a page the import of scipy.stats."""
    ways = sum(comb(off, count) * comb(pool - off, sample - count) for count in range(errors + 1))
    return ways / comb(pool, sample)


def most_off(pool: int, sample: int, errors: int, number: int = 1) -> int:
    """The most that may be off among the answers not drawn.

    Check `number` takes half of the risk that the checks before it left. The risks thus sum to under 5%,
    and the bounds hold together, however often someone checks and whichever result they act on.
    """
    risk = RISK * 0.5**number

    def is_ruled_out(off: int) -> bool:
        return chance_of_at_most(errors, pool, errors + off, sample) < risk

    return bisect_left(range(pool - sample + 1), True, key=is_ruled_out) - 1


def is_too_many(errors: int, pool: int, allowed_off: int, sample: int) -> bool:
    """Whether so many errors would be rare if no more than `allowed_off` of the pool were off."""
    return 1 - chance_of_at_most(errors - 1, pool, min(allowed_off, pool), sample) < TOO_RARE
