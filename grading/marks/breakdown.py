"""How a mark's points follow from its rubric, as its student may read it."""

from decimal import Decimal
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from courses.templatetags.pages import points as in_points
from grading.marks.content import ZERO, MarkContent
from grading.models import QuestionRubric, RubricItem, Ticks


class LineKind(StrEnum):
    EARNED = "earned"
    MISSED = "missed"
    DEDUCTED = "deducted"
    COMMENT = "comment"
    SUM = "sum"  # no item: the starting points, a cap or an adjustment


class BreakdownLine(NamedTuple):
    kind: LineKind
    text: str
    points: Decimal  # what it adds to the mark
    item: RubricItem | None = None

    @property
    def is_loss(self) -> bool:
        return self.kind in (LineKind.MISSED, LineKind.DEDUCTED)

    @property
    def amount(self) -> str:
        if self.kind is LineKind.COMMENT:
            return ""
        if self.item and self.item.points > 0:
            return f"{in_points(self.points)} / {in_points(self.item.points)}"
        return signed(self.points)


def signed(points: Decimal) -> str:
    return ("\N{MINUS SIGN}" if points < 0 else "+") + in_points(abs(points))


def breakdown_of(rubric: QuestionRubric, content: MarkContent) -> list[BreakdownLine]:
    """Lines that add up to the mark. There are none if the rubric is hidden, or had no part in the points."""
    ticks = content.ticks
    if not ticks or rubric.is_hidden or (rubric.adds_points and content.is_whole(rubric)):
        return []
    lines = _item_lines(rubric, ticks)
    if not any(line.kind in (LineKind.EARNED, LineKind.MISSED) for line in lines):
        if not any(line.is_loss for line in lines):
            return []
        lines.insert(0, BreakdownLine(LineKind.SUM, _("Full points"), rubric.maximum))
    ticked_points = rubric.points_of(ticks.ticked)
    if beyond := ticked_points - sum(line.points for line in lines):
        text = _("A mark stays between 0 and %(points)s") % {"points": in_points(rubric.maximum)}
        lines.append(BreakdownLine(LineKind.SUM, text, beyond))
    if adjustment := content.points - ticked_points:
        lines.append(BreakdownLine(LineKind.SUM, _("Adjustment"), adjustment))
    return lines


def lacks_reason(rubric: QuestionRubric, content: MarkContent) -> bool:
    """Whether the mark loses points that neither a comment nor the rubric explains to its student."""
    if content.points >= rubric.maximum or content.own_comment:
        return False
    has_loss = any(line.is_loss for line in breakdown_of(rubric, content))
    return not has_loss or content.points < rubric.points_of(content.ticks.ticked)


def _item_lines(rubric: QuestionRubric, ticks: Ticks) -> list[BreakdownLine]:
    lines = []
    for group, items in groupby(rubric.offered(ticks), lambda item: item.group):
        own = [line for item in items if (line := _line_of(item, ticks))]
        lines += own
        total = sum((line.points for line in own), ZERO)
        if group and group.cap is not None and abs(total) > group.cap:
            text = _("“%(group)s” counts for at most %(cap)s") % {
                "group": group.name,
                "cap": in_points(group.cap),
            }
            lines.append(BreakdownLine(LineKind.SUM, text, group.cap.copy_sign(total) - total))
    return lines


def _line_of(item: RubricItem, ticks: Ticks) -> BreakdownLine | None:
    """An item that was added after the mark was given has none: no one said that the answer misses it."""
    if item.pk not in ticks.ticked:
        is_missed = item.points > 0 and item.pk in ticks.unticked
        return BreakdownLine(LineKind.MISSED, item.text, ZERO, item) if is_missed else None
    if item.points > 0:
        return BreakdownLine(LineKind.EARNED, item.text, item.points, item)
    return BreakdownLine(LineKind.DEDUCTED if item.points else LineKind.COMMENT, item.text, item.points, item)
