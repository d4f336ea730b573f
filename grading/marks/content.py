"""What a mark says and how it came about: the values from which `writer` makes every mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import NamedTuple, Self

from courses.models import Answer
from courses.points import round_points
from grading.models import Mark, MarkChange, MarkKind, SavedComment

ZERO = Decimal(0)


@dataclass(frozen=True)
class MarkContent:
    """What a mark says. Its points are kept, never worked out again, so they move only when asked to.

    They need not be `own_points` less the deductions: a regrade, or a change of the question's points,
    can leave them elsewhere.
    """

    points: Decimal  # what the answer earns
    own_comment: str = ""  # the student reads it after the text of the saved comments
    saved_comment_ids: tuple[int, ...] = ()
    before_deductions: Decimal | None = None  # set only with saved comments

    @classmethod
    def of(cls, mark: Mark | MarkChange) -> Self:
        """The same as that mark."""
        assert mark.points is not None
        if not mark.saved_comment_ids:
            return cls(mark.points, mark.comment)
        return cls(mark.points, mark.own_comment, tuple(mark.saved_comment_ids), mark.own_points)

    @classmethod
    def after_deductions(cls, own_points: Decimal, own_comment: str, saved: Sequence[SavedComment]) -> Self:
        """These points, less the deductions of these saved comments."""
        points = max(own_points - total_deduction(saved), ZERO)
        return cls(points, own_comment, tuple(one.pk for one in saved), own_points if saved else None)

    @property
    def own_points(self) -> Decimal:
        """The points as the marker gave them, before any deductions."""
        return self.points if self.before_deductions is None else self.before_deductions

    def with_comment(self, own_comment: str) -> Self:
        return replace(self, own_comment=own_comment)

    def with_points(self, points: Decimal) -> Self:
        """The answer earns exactly these points, and keeps its comments."""
        if self.before_deductions is None:
            return replace(self, points=points)
        return replace(self, points=points, before_deductions=self.before_deductions + points - self.points)

    def with_saved_comments(
        self, saved: Sequence[SavedComment], deducted_so_far: Decimal, most: Decimal
    ) -> Self:
        """With these saved comments in place of its own. The points move only as far as the deductions do."""
        new = self.after_deductions(self.own_points, self.own_comment, saved)
        difference = new.points - max(self.own_points - deducted_so_far, ZERO)
        return replace(new, points=min(max(self.points + difference, ZERO), most))


@dataclass(frozen=True)
class PointsChange:
    """A change of what a question is worth."""

    old: Decimal
    new: Decimal
    is_scaled: bool  # otherwise points are kept, up to the new maximum

    def convert(self, points: Decimal) -> Decimal:
        return min(round_points(points * self.new / self.old) if self.is_scaled else points, self.new)

    def convert_mark(self, content: MarkContent) -> MarkContent:
        before = None if content.before_deductions is None else self.convert(content.before_deductions)
        return replace(content, points=self.convert(content.points), before_deductions=before)


@dataclass(frozen=True)
class MarkOrigin:
    """How a mark came about. `MarkState` explains each field."""

    kind: str = MarkKind.TYPED
    is_blind: bool = False
    is_copy: bool = False
    seen_credit: float | None = None
    seen_method: str = ""
    revision: int | None = None  # none: the question's, when the mark is saved

    @classmethod
    def of(cls, mark: Mark | MarkChange) -> Self:
        return cls(**{field.name: getattr(mark, field.name) for field in fields(cls)})


IMPORTED = MarkOrigin(kind=MarkKind.IMPORTED, is_blind=True)


class NewMark(NamedTuple):
    """A mark to be given. Of the answer, only `pk` and `question_id` are read."""

    answer: Answer
    content: MarkContent
    origin: MarkOrigin = MarkOrigin()


class Amendment(NamedTuple):
    """A change to a mark that leaves it part of the same decision, by the same marker."""

    mark: Mark | MarkChange  # an entry of the history brings its decision back
    content: MarkContent
    origin: MarkOrigin | None = None  # none: as it is


def total_deduction(saved: Iterable[SavedComment]) -> Decimal:
    return sum((one.deduction for one in saved), ZERO)
