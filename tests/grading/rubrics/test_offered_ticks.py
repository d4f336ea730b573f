"""The total that is offered beside suggested ticks which a person has decided."""

import pytest

from grading.models.suggestions import write_ticks
from grading.scoring.rubric.items import SuggestedTick
from tests.cast import add_item
from tests.grading.review.marker import Marker, add_scored, points_of


@pytest.mark.parametrize(
    ("credit", "unaided_credit", "saved"),
    [(1, 0.5, 2), (0.75, 0.75, 1.5)],
    ids=["just after Undo it is their sum", "a repeated mark keeps its adjustment"],
)
def test_no_adjustment_is_offered_that_no_person_made(cast, client_of, credit, unaided_credit, saved):
    items = [add_item(cast.question, text, 1) for text in ("Heat", "Vapour")]
    ticks = write_ticks(SuggestedTick(item.pk, True, 1, 0, 3, True) for item in items)
    [answer] = add_scored(cast.question, "Sun.", credit=credit, unaided_credit=unaided_credit, ticks=ticks)
    Marker(client_of(cast.assistant), cast.question).open(answer).press()
    assert points_of(answer) == [saved]
