"""What a row's controls hold when the page is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from courses.templatetags.pages import points as in_points
from grading.review.table.forms import RowForm
from grading.review.table.rows import TableRow


@dataclass
class Boxes:
    points: str
    comment: str
    is_accepted: bool = False
    is_selected: bool = False
    is_overtaken: bool = False  # the row's mark is not the one that the marker had in view
    errors: Sequence[object] = ()


def boxes_of(row: TableRow, sent: RowForm | None = None) -> Boxes:
    """The row's mark as it is now, under whatever was typed and not saved."""
    boxes = Boxes(in_points(row.mark.points) if row.mark else "", row.own_comment)
    if not sent:
        return boxes
    if sent.is_edited("points") and sent["points"].data:
        boxes.points = sent["points"].data
    elif sent["accept"].data and sent.seen.offer and sent.seen.out_of == str(row.question.points):
        # The marker agreed to the points that they saw, whatever is offered now.
        boxes.is_accepted = sent.seen.offered_points == row.offer
        if not boxes.is_accepted:
            boxes.points = in_points(sent.seen.offered_points)
    if sent.is_edited("comment"):
        boxes.comment = sent["comment"].data
    boxes.is_selected = sent["selected"].data
    boxes.is_overtaken = not sent.seen.showed(row.mark)
    boxes.errors = [error for errors in sent.errors.values() for error in errors]
    return boxes
