from grading.finishing.actions.accepting import set_target
from grading.review.order import HEAD
from grading.scoring.stopping import Target
from tests.cast import add_mark
from tests.grading.results.rows import add_scored, add_suggestions
from tests.grading.review.marker import Marker


def test_an_answer_that_must_be_read_comes_before_any_number_of_sure_ones(cast, client_of):
    for answer in add_suggestions([cast.answer]) + add_scored(cast.question, 19):
        add_mark(answer, 2)
    set_target(cast.assignment, Target.FULL_MARKS)
    add_scored(cast.question, HEAD + 1, risk=0.02, priority=0.02)
    [loses_points] = add_scored(cast.question, 1, 0.5, risk=0.01, priority=0.01)
    assert Marker(client_of(cast.instructor), cast.question).open_assignment().answer == loses_points
