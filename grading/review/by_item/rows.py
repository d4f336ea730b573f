"""What each row of an item's page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from django.core import signing

from grading.marks.content import MarkContent
from grading.models import Mark, QuestionRubric, RubricItem, load_ticks
from grading.review.by_item.listing import Candidate


@dataclass(frozen=True)
class ItemRowSnapshot:
    """What a row showed. It comes back signed, whatever has changed since."""

    answer_ids: list[int]
    verdict: bool | None
    outcomes: list[str]  # see `outcomes_of`

    def sign(self, item_id: int) -> str:
        return signing.dumps(vars(self), salt=f"item {item_id}")

    @classmethod
    def read(cls, token: str, item_id: int) -> Self:
        return cls(**signing.loads(token, salt=f"item {item_id}"))


def outcomes_of(mark: Mark | None, item: RubricItem, rubric: QuestionRubric) -> list[Decimal]:
    """The mark's points without the item and with it. Nothing for an unmarked answer."""
    if not mark:
        return []
    return [MarkContent.of(mark).with_verdict(rubric, item, is_ticked).points for is_ticked in (False, True)]


@dataclass(frozen=True)
class ItemRow:
    answer: Candidate  # the first, which stands for them all
    answer_ids: list[int]
    outcomes: list[Decimal]
    is_ticked: bool
    token: str

    @property
    def sentence(self) -> str:
        """The whole answer, where there is no suggestion to see."""
        tick = self.answer.suggested
        return (self.answer.text[tick.start : tick.end] if tick else "").strip() or self.answer.text.strip()

    @property
    def has_more(self) -> bool:
        return self.sentence != self.answer.text.strip()

    @property
    def is_doubtful(self) -> bool:
        return bool(
            self.answer.verdict is None and self.answer.suggested and self.answer.suggested.is_doubtful
        )


def load_rows(
    item: RubricItem, rubric: QuestionRubric, groups: Sequence[Sequence[Candidate]]
) -> list[ItemRow]:
    marks = Mark.objects.in_bulk([group[0].pk for group in groups])
    load_ticks(list(marks.values()))
    rows = []
    for group in groups:
        first, ids = group[0], [one.pk for one in group]
        mark = marks.get(first.pk)
        outcomes = outcomes_of(mark, item, rubric)
        token = ItemRowSnapshot(ids, first.verdict, list(map(str, outcomes))).sign(item.pk)
        rows.append(ItemRow(first, ids, outcomes, _starts_ticked(first, mark, item), token))
    return rows


def _starts_ticked(answer: Candidate, mark: Mark | None, item: RubricItem) -> bool:
    if answer.verdict is not None:
        return answer.verdict
    if mark and item.pk in mark.ticks.ticked | mark.ticks.unticked:  # accepted unread
        return item.pk in mark.ticks.ticked
    return bool(answer.suggested and answer.suggested.is_ticked)
