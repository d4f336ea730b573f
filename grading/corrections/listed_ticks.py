from typing import NamedTuple

from grading.models import QuestionRubric, RubricItem
from grading.models.suggestions import read_ticks


class ListedTick(NamedTuple):
    item: RubricItem
    is_ticked: bool
    sentence: str  # that supports it


def listed_ticks(rubric: QuestionRubric, stored: str, text: str) -> list[ListedTick]:
    """Each item that adds points, and the suggested deductions and comments."""
    suggested = {tick.item: tick for tick in read_ticks(stored)}
    listed = []
    for item in rubric.live:
        tick = suggested.get(item.pk)
        if tick and (tick.is_ticked or item.points > 0):
            listed.append(
                ListedTick(item, tick.is_ticked, text[tick.start : tick.end] if tick.is_ticked else "")
            )
    return listed
