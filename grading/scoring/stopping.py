"""When to stop reading: which suggestions may be accepted unread, and how many of them would be off.

The site's pages and the protocol `finish` both follow this rule. It loads no library.
"""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from math import inf, sqrt
from typing import Any, NamedTuple

TOLERANCE = 0.2  # of the question's points
MOST_RISK = 0.25  # of an answer that is accepted unread
DOUBTFUL = MOST_RISK + 0.05  # the least risk of a suggestion that has little ground
SURE = 0.02  # the risk of a suggestion that a rule made
FEWEST_MARKS = 20  # in the course, before its risks are trusted

# By bad luck a small class can end far over its target. Nine times in ten it must end within a fifth of it.
LEEWAY, NINE_IN_TEN = 1.2, 1.28


class Target(StrEnum):
    """How many per cent of the class's marks may be off."""

    TWO = "2"
    FIVE = "5"
    TEN = "10"
    FULL_MARKS = "full"  # as FIVE, and no answer loses points unread

    @property
    def share(self) -> float:
        return int(Target.FIVE if self is Target.FULL_MARKS else self) / 100


DEFAULT_TARGET = Target.FIVE


class Unread(NamedTuple):
    key: Hashable  # shared by the equal answers to one question, which are read or accepted together
    mark: float | None  # the suggested credit; None, like the risk, where there is no suggestion
    risk: float | None
    is_flagged: bool


class Outlook(NamedTuple):
    expected_off: float  # if every unread suggestion were accepted
    acceptable: frozenset[Hashable]  # the keys that may be accepted now
    acceptable_off: float  # how many of those answers are expected to be off
    to_read: int  # the other keys; usually fewer need reading, since each mark teaches the scorer
    marks_lacking: int  # before anything may be accepted


def is_off(mark: Any, suggestion: Any) -> Any:
    """Both are credits, or arrays of them. Exactly the tolerance is not off, whatever floating point says."""
    return abs(mark - suggestion) > TOLERANCE + 1e-6


def allowed_off(class_size: int, target: Target) -> float:
    """The most answers that may be expected to be off. It is under the target only in a small class."""
    aim = target.share * class_size
    return max(0, min(aim, LEEWAY * aim - NINE_IN_TEN * sqrt(aim)))


def outlook(
    unread: Iterable[tuple[Hashable, float | None, float | None, bool]],
    class_size: int,
    marks: int,
    target: Target = DEFAULT_TARGET,
    accepted_off: float = 0,
) -> Outlook:
    """The most that can be accepted within the target.

    Each of `unread` has the fields of `Unread`.
    `class_size` counts every answer that the target covers, read or not. `marks` counts those that people
    gave in the whole course, without their copies. `accepted_off` sums the risks of those accepted earlier.
    """
    least_mark = 1 if target is Target.FULL_MARKS else -inf
    expected: dict[Hashable, float] = {}
    must_read = set()
    for key, mark, risk, is_flagged in unread:
        expected[key] = expected.get(key, 0) + (1 if risk is None else risk)
        if risk is None or mark is None or is_flagged or not (risk <= MOST_RISK and mark >= least_mark):
            must_read.add(key)

    sure = [key for key in expected if key not in must_read] if marks >= FEWEST_MARKS else []
    room = max(0, allowed_off(class_size, target) - accepted_off)
    acceptable, acceptable_off = set(), 0.0
    for key in sorted(sure, key=expected.__getitem__):
        if acceptable_off + expected[key] <= room:
            acceptable.add(key)
            acceptable_off += expected[key]

    to_read = len(expected) - len(acceptable)
    marks_lacking = min(to_read, max(0, FEWEST_MARKS - marks))
    return Outlook(sum(expected.values()), frozenset(acceptable), acceptable_off, to_read, marks_lacking)
