from decimal import Decimal

from grading.rubrics.actions import add_item as add_with_history
from tests.cast import add_item, add_ticked_mark
from tests.routes.route import STAFF, Route


def full_rubric(cast):
    group = cast.question.rubric_groups.create(name="Causes", cap=1)
    heat = add_item(cast.question, "Names heat.", 1, group)
    add_with_history(cast.question, "Say where the water goes.", Decimal("-0.5"), cast.assistant.user)
    cast.question.rubric_items.create(text="No longer offered.", is_retired=True)
    add_ticked_mark(cast.answer, [heat])


ROUTES = {"rubric": Route(STAFF, prepare=full_rubric)}
