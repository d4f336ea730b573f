"""A rubric's items as a marker sees them beside one answer."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from grading.models import RubricItem, Ticks
from grading.scoring.rubric.items import SuggestedTick

KEYS = "qwertyiopdfhjkl"  # the letters that no other control has


@dataclass(frozen=True)
class ItemLine:
    item: RubricItem
    key: str
    is_ticked: bool
    was_ticked: bool  # in the mark that the page starts from
    is_doubtful: bool
    sentence: str  # of the answer, in support of the item


def item_lines(
    items: Iterable[RubricItem],
    text: str,
    suggested: dict[int, SuggestedTick],
    decided: Ticks,
    start: Ticks,
    ticked: Collection[int],
) -> list[ItemLine]:
    """`decided` holds people's verdicts, which are never doubtful."""
    lines = []
    for place, item in enumerate(items):
        tick, was_ticked = suggested.get(item.pk), item.pk in start.ticked
        is_doubtful = False
        if suggested and item.pk not in decided.decided:
            # An item with no suggestion is newer than the others' suggestions.
            is_doubtful = tick.is_doubtful or tick.is_ticked != was_ticked if tick else item.points > 0
        is_supported = tick and (was_ticked or tick.is_ticked or is_doubtful)
        sentence = text[tick.start : tick.end].strip() if tick and is_supported else ""
        lines.append(
            ItemLine(item, KEYS[place : place + 1], item.pk in ticked, was_ticked, is_doubtful, sentence)
        )
    return lines
