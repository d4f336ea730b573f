"""How much of the class has each rubric item. Where no person has decided, the suggestion stands in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from courses.models import Question
from grading.marks.blindness import VisibleSuggestions
from grading.marks.ticks_form import item_label
from grading.models import NO_TICKS, QuestionRubric, RubricItem, judged_ticks, ticks_by_set
from grading.models.suggestions import read_ticks

EXAMPLES = 2


class ItemExample(NamedTuple):
    is_suggested: bool  # first, so that what people decided sorts first
    pk: int
    text: str


@dataclass
class ItemShare:
    item: RubricItem
    having: list[ItemExample] = field(default_factory=list)
    lacking: list[ItemExample] = field(default_factory=list)

    @property
    def label(self) -> str:
        return item_label(self.item)

    @property
    def answers(self) -> int:
        return len(self.having) + len(self.lacking)

    @property
    def percent(self) -> int:
        return round(100 * len(self.having) / self.answers)

    @property
    def suggested(self) -> int:
        return sum(one.is_suggested for one in self.having + self.lacking)

    def examples_having(self) -> list[ItemExample]:
        return _first_wordings(self.having)

    def examples_lacking(self) -> list[ItemExample]:
        return _first_wordings(self.lacking)


def item_shares(question: Question, visible: VisibleSuggestions, stand_ins: set[str]) -> list[ItemShare]:
    """Among the real answers: blanks and `stand_ins` for an answer are left out."""
    shares = {item.pk: ItemShare(item) for item in QuestionRubric.of(question).live}
    if not shares:
        return []
    answers = visible.join(question.answers.markable())
    rows = list(answers.values_list("pk", "text", visible.of_mark("tick_set"), "visible__ticks"))
    judged, of_marks = judged_ticks(question.pk), ticks_by_set({row[2] for row in rows})
    for pk, text, tick_set, suggested in rows:
        if text in stand_ins or pk in visible.withheld_ids:
            continue
        verdicts = {tick.item: tick.is_ticked for tick in read_ticks(suggested)}
        own = judged.get(pk, NO_TICKS)
        for ticks in (of_marks[tick_set], own):  # an accepted mark's ticks, then a person's
            verdicts |= dict.fromkeys(ticks.unticked, False) | dict.fromkeys(ticks.ticked, True)
        by_person = own.decided
        for item, is_ticked in verdicts.items():
            if share := shares.get(item):
                (share.having if is_ticked else share.lacking).append(
                    ItemExample(item not in by_person, pk, text)
                )
    return list(shares.values())


def _first_wordings(examples: list[ItemExample]) -> list[ItemExample]:
    found: dict[str, ItemExample] = {}
    for example in sorted(examples):
        found.setdefault(example.text.casefold(), example)
        if len(found) == EXAMPLES:
            break
    return list(found.values())
