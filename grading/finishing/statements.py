"""The figures behind what the pages say of a check: beforehand, and once its sample is marked."""

from dataclasses import dataclass
from math import ceil

from django.db.models import Max

from grading.finishing.bound import most_off
from grading.finishing.status import checks_of
from grading.marks.scope import Scope
from grading.models import SpotCheck

SIZES = (10, 20, 30, 50, 100, 200)
USUAL_SIZE = 30
REASSURING = 25  # per cent off, at most
SMALLEST_POOL = 30  # below this, a sample that proves anything is most of the class


@dataclass(frozen=True)
class Claim:
    """At most `off` of these `answers` are off."""

    off: int
    answers: int

    @property
    def percent(self) -> float:
        """Rounded up, so that it never claims more than the count does."""
        return ceil(1000 * self.off / self.answers) / 10

    @property
    def is_reassuring(self) -> bool:
        """Whether a page should lead to accepting. The instructor may accept either way."""
        return self.percent <= REASSURING


@dataclass(frozen=True)
class Prospect:
    """What a sample of this size could prove: with no error in it, and with one in ten."""

    size: int
    at_best: Claim
    with_errors: Claim


def prospect(pool: int, size: int, number: int) -> Prospect:
    claims = (Claim(most_off(pool, size, errors, number), pool - size) for errors in (0, size // 10))
    return Prospect(size, *claims)


def sample_sizes(pool: int) -> list[int]:
    return [size for size in SIZES if 3 * size <= 2 * pool] if pool >= SMALLEST_POOL else []


def usual_size(pool: int) -> int:
    return min(USUAL_SIZE, max(sample_sizes(pool), default=0))


def next_number(scope: Scope) -> int:
    return (checks_of(scope).aggregate(last=Max("number"))["last"] or 0) + 1


def claim(check: SpotCheck, answers: int) -> Claim:
    """About any `answers` of those that a finished check did not draw. All its errors may be among them."""
    assert check.errors is not None
    off = most_off(check.pool_size, check.sample_size, check.errors, check.number)
    return Claim(min(off, answers), answers)
