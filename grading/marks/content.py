"""What a mark says and how it came about: the values from which `writer` makes every mark."""

from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import NamedTuple, Self

from courses.models import Answer
from courses.points import round_points
from grading.models import NO_TICKS, Mark, MarkChange, MarkKind, QuestionRubric, RubricItem, Ticks
from grading.scoring.rubric.items import points_of

ZERO = Decimal(0)


@dataclass(frozen=True)
class MarkContent:
    """What a mark says. Its points are kept, never worked out again, so they move only when asked to.

    They are what its ticks are worth plus the marker's adjustment. It is the adjustment that is derived.
    """

    points: Decimal  # what the answer earns
    own_comment: str = ""  # the student reads it after the text of the ticked deductions and comments
    ticks: Ticks = NO_TICKS
    cut_off: Decimal = ZERO  # the part of the adjustment that would take the points out of range

    @classmethod
    def of(cls, mark: Mark | MarkChange) -> Self:
        """The same as that mark."""
        assert mark.points is not None
        return cls(mark.points, mark.marker_comment, mark.ticks, mark.cut_off)

    @classmethod
    def from_ticks(
        cls, rubric: QuestionRubric, ticks: Ticks, adjustment: Decimal = ZERO, own_comment: str = ""
    ) -> Self:
        return cls(rubric.points_of(ticks.ticked), own_comment, ticks)._moved(adjustment, rubric.maximum)

    def adjustment(self, rubric: QuestionRubric) -> Decimal:
        return self.points + self.cut_off - rubric.points_of(self.ticks.ticked)

    def before_deductions(self, rubric: QuestionRubric) -> Decimal:
        """The points that the answer would earn with its deductions unticked."""
        deductions = frozenset(item.pk for item in rubric.ticked(self.ticks) if item.deduction)
        return self.with_ticks(rubric, Ticks(unticked=deductions).over(self.ticks)).points

    def with_comment(self, own_comment: str) -> Self:
        return replace(self, own_comment=own_comment)

    def with_points(self, points: Decimal) -> Self:
        """The answer earns exactly these points, and keeps its ticks and comment."""
        return self if points == self.points else replace(self, points=points, cut_off=ZERO)

    def is_whole(self, rubric: QuestionRubric) -> bool:
        """Whether its points were given for the whole answer, and not by items that add points."""
        return not any(item.points > 0 and pk in self.ticks.decided for pk, item in rubric.items.items())

    def with_verdict(
        self, rubric: QuestionRubric, item: RubricItem, is_ticked: bool, keep_points: bool = False
    ) -> Self:
        if item.points > 0 and self.is_whole(rubric):
            return self  # its points already hold whatever this item would add
        ticks = self.ticks.with_verdict(item.pk, is_ticked)
        return replace(self, ticks=ticks) if keep_points else self.with_ticks(rubric, ticks)

    # The next two count only the items with a verdict. So a mark that was given as a whole,
    # before the rubric had items that add points, still loses its deductions from what it was given.

    def with_ticks(self, rubric: QuestionRubric, ticks: Ticks) -> Self:
        """With these ticks in place of its own. The points move only as far as the ticks do."""
        counted = rubric.limited_to(self.ticks.decided | ticks.decided)
        difference = points_of(counted, ticks.ticked) - points_of(counted, self.ticks.ticked)
        return replace(self, ticks=ticks)._moved(difference, rubric.maximum)

    def after_edit(self, before: QuestionRubric, after: QuestionRubric) -> Self:
        """The points move as far as the edit moves what its ticks are worth."""
        old, new = before.limited_to(self.ticks.decided), after.limited_to(self.ticks.decided)
        if not old.items or old.adds_points != new.adds_points:
            return self  # one counts up from nothing and the other down from full points: they do not compare
        difference = points_of(new, self.ticks.ticked) - points_of(old, self.ticks.ticked)
        return self._moved(difference, after.maximum) if difference else self

    def _moved(self, difference: Decimal, most: Decimal) -> Self:
        total = self.points + self.cut_off + difference
        points = min(max(total, ZERO), most)
        return replace(self, points=points, cut_off=total - points if self.ticks else ZERO)


@dataclass(frozen=True)
class PointsChange:
    """A change of what a question is worth."""

    old: Decimal
    new: Decimal
    is_scaled: bool  # otherwise points are kept, up to the new maximum

    def convert(self, points: Decimal) -> Decimal:
        return min(round_points(points * self.new / self.old) if self.is_scaled else points, self.new)

    def convert_signed(self, points: Decimal) -> Decimal:
        return -self.convert(-points) if points < 0 else self.convert(points)

    def convert_mark(self, content: MarkContent) -> MarkContent:
        points = self.convert(content.points)
        is_still_at_limit = points in (ZERO, self.new)
        cut_off = self.convert_signed(content.cut_off) if is_still_at_limit else ZERO
        return replace(content, points=points, cut_off=cut_off)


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
