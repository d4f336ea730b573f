"""What is compared with a mark after its items change their points."""

from grading.models import Suggestion
from tests.cast import add_answers, add_item, add_ticked_mark
from tests.grading.marks.pages import edit_item
from tests.grading.review.marker import Marker, points_of


def test_a_suggestion_that_was_right_is_still_right_after_its_item_is_worth_less(cast, client_of, score):
    heat = add_item(cast.question, "The sun heats the water", 1)
    air = add_item(cast.question, "It evaporates into the air", 1)
    [answer] = add_answers(cast.question, ["The sun heats the water. Then it evaporates into the air."])
    score()
    add_ticked_mark(answer, [heat, air])
    score()
    edit_item(Marker(client_of(cast.instructor), cast.question), heat, points="0.5")
    score()
    assert points_of(answer) == [1.5]
    assert Suggestion.objects.get(answer=answer).unaided_mark == 0.75
