"""A rubric, and what its ticks are worth. Pages use it with Decimal points, and the scorer with credits."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

Number = TypeVar("Number", Decimal, float)
Key = TypeVar("Key")

POSSIBLE = 0.35  # the least chance at which an item is offered for an answer that was marked without it
SURE = 0.75  # the least chance of a tick, or of its absence, that is not doubtful


@dataclass(frozen=True, slots=True)
class ItemInput(Generic[Number]):
    id: int  # stays the same when the item is edited or moved
    text: str
    points: Number  # below 0 to deduct, and 0 for a comment
    group: str = ""


@dataclass(frozen=True, slots=True)
class Rubric(Generic[Number]):
    items: Sequence[ItemInput[Number]]
    maximum: Number  # the question's points
    caps: Mapping[str, Number] = field(default_factory=dict)  # the most that a group adds, or deducts

    @property
    def adds_points(self) -> bool:
        return any(item.points > 0 for item in self.items)

    def in_credits(self) -> "Rubric[float]":
        """The same rubric for a question of one point, as the scorer takes it."""
        items = [ItemInput(i.id, i.text, float(i.points / self.maximum), i.group) for i in self.items]
        return Rubric(items, 1.0, {group: float(cap / self.maximum) for group, cap in self.caps.items()})


class SuggestedTick(NamedTuple):
    item: int  # its id
    is_ticked: bool
    chance: float  # that a marker would tick it
    start: int  # the answer's sentence that comes nearest to the item, in characters
    end: int
    is_decided: bool  # by a marker, on this answer or an equal one

    @property
    def is_doubtful(self) -> bool:
        return (self.chance if self.is_ticked else 1 - self.chance) < SURE


def points_of(rubric: Rubric[Number], ticked: Collection[int]) -> Number:
    """What an answer earns with the items of these ids ticked. An id that the rubric lacks counts nothing."""
    return add_up(rubric, [item.id in ticked for item in rubric.items], _clip)


def add_up(rubric: Rubric, ticks: Iterable[Any], clip: Callable[[Any, Any, Any], Any]) -> Any:
    """The rule behind `points_of`. With numpy's `clip`, each item's tick may be an array of many answers'.

    A rubric in which no item adds points starts from full marks.
    """
    zero = rubric.maximum * 0
    by_group: dict[str, Any] = {}
    for item, is_ticked in zip(rubric.items, ticks, strict=True):
        by_group[item.group] = by_group.get(item.group, zero) + item.points * is_ticked
    total = zero if rubric.adds_points else rubric.maximum
    for group, points in by_group.items():
        cap = rubric.caps.get(group)
        total = total + (points if cap is None else clip(points, -cap, cap))
    return clip(total, zero, rubric.maximum)


def most_points(rubric: Rubric[Number]) -> Number:
    """What a perfect answer earns. It is under the maximum where the items do not add up to it."""
    return points_of(rubric, {item.id for item in rubric.items if item.points > 0})


def probable_fits(item: int, answers: Mapping[Key, Iterable[SuggestedTick]]) -> list[Key]:
    """Of the answers with no verdict on the item of this id, those that it may fit, the likeliest first."""
    chances = {}
    for key, ticks in answers.items():
        for tick in ticks:
            if tick.item == item and not tick.is_decided and tick.chance >= POSSIBLE:
                chances[key] = tick.chance
    return sorted(chances, key=chances.__getitem__, reverse=True)


def _clip(value: Number, low: Number, high: Number) -> Number:
    return max(low, min(value, high))
