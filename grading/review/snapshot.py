from dataclasses import asdict, dataclass, field
from typing import Self

from django.core import signing

from grading.models import Mark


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

    def showed(self, mark: Mark) -> bool:
        return str(mark.decision) in (self.decision, *self.overruled)

    def sign(self, answer_id: int) -> str:
        return signing.dumps(asdict(self), salt=f"seen {answer_id}")

    @classmethod
    def read(cls, token: str, answer_id: int) -> Self:
        return cls(**signing.loads(token, salt=f"seen {answer_id}"))
