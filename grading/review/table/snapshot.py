from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from django.core import signing

from grading.models import Mark, QuestionRubric, Ticks
from grading.pipeline.inputs import digest
from grading.review.snapshot import worths_of


def mark_digest(mark: Mark | None) -> str:
    return digest(f"{mark.points} {sorted(mark.ticks.ticked)} {mark.comment}") if mark else ""


def worths_digest(rubric: QuestionRubric, ticks: Ticks) -> str:
    return digest(str(worths_of(rubric, sorted(ticks.ticked)))) if ticks.ticked else ""


def comment_digest(comment: str) -> str:
    """The same for a stored comment and for what a browser sends back when no one has edited it."""
    return digest("\n".join(comment.strip().splitlines()))


@dataclass(frozen=True)
class RowSnapshot:
    """What a row showed. It comes back signed with what was typed, whatever has changed since."""

    answer_ids: list[int]
    out_of: str
    mark: str  # its `mark_digest`
    points: str | None  # in the box
    comment: str  # the `comment_digest` of what was in the box
    offer: str | None  # the points that Accept gives
    is_sure: bool  # whether the offer may be confirmed along with the others
    precedent_id: int | None  # the equal answer whose mark is the offer
    credit: float | None
    method: str
    revision: int
    is_blind: bool
    ticked: list[int] = field(default_factory=list)  # the suggested ticks, which Accept gives too
    unticked: list[int] = field(default_factory=list)
    worths: str = ""  # a digest of what those items were worth

    @property
    def offered_ticks(self) -> Ticks:
        return Ticks(frozenset(self.ticked), frozenset(self.unticked))

    @property
    def offered_points(self) -> Decimal | None:
        return None if self.offer is None else Decimal(self.offer)

    def showed(self, mark: Mark | None) -> bool:
        return self.mark == mark_digest(mark)

    def sign(self, question_id: int) -> str:
        return signing.dumps(vars(self), salt=f"row {question_id}")

    @classmethod
    def read(cls, token: str, question_id: int) -> Self:
        return cls(**signing.loads(token, salt=f"row {question_id}"))
