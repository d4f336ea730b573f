from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Self

from django.core import signing
from django.utils.translation import gettext_lazy

from grading.models import Mark, QuestionRubric

RUBRIC_CHANGED = gettext_lazy("The rubric’s points have changed. Look again, then mark.")


def worths_of(rubric: QuestionRubric, item_ids: Iterable[int]) -> list[str]:
    """All that the sum of these items depends on."""
    items = [rubric.items[pk] for pk in item_ids]
    return [f"{item.points} {item.group_id} {item.group.cap if item.group else None}" for item in items]


@dataclass(frozen=True)
class PageSnapshot:
    """What was on a marker's screen. It comes back signed with their mark, whatever has changed since."""

    out_of: str
    revision: int
    decision: str | None  # of the mark that the answer had
    credit: float | None
    method: str
    offer: str | None  # the points on the Accept button
    is_precedent: bool  # whether the offer was an equal answer's mark, rather than the suggestion
    is_blind: bool
    member_ids: list[int]
    kept: str | None = None  # the mark's own points, if the field was left empty since they would mislead
    overruled: list[str] = field(default_factory=list)  # the decisions that a collision page then showed
    item_ids: list[int] = field(default_factory=list)  # of the rubric's items on the page
    worths: list[str] = field(default_factory=list)  # their `worths_of`
    is_sum_of_ticks: bool = False  # some of them add points, so the ticks make the mark
    start_ticked: list[int] = field(default_factory=list)  # those that came ticked
    start_total: str | None = None  # what the mark was with those, unless it was not made of ticks
    added_ids: list[int] = field(default_factory=list)  # the items that the marker added on this page

    def showed(self, mark: Mark) -> bool:
        return str(mark.decision) in (self.decision, *self.overruled)

    def sign(self, answer_id: int) -> str:
        return signing.dumps(asdict(self), salt=f"seen {answer_id}")

    @classmethod
    def read(cls, token: str, answer_id: int) -> Self:
        return cls(**signing.loads(token, salt=f"seen {answer_id}"))
