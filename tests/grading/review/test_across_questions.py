"""The queue of a whole assignment."""

import pytest
from django.urls import reverse

from grading.models import Suggestion
from tests.cast import add_answers, add_mark, add_question
from tests.grading.review.marker import add_scored, points_of

NEW_QUESTION = "Now a different question"


@pytest.fixture
def second(cast):
    return add_question(cast.assignment, "Why is ice cold?", "It takes heat.")


def add_with_priorities(question, *priorities, risk=0.5):
    return [
        add_scored(question, f"answer {n} {priority}", priority=priority, risk=risk)[0]
        for n, priority in enumerate(priorities)
    ]


def mark_all(marker):
    order = []
    while marker.answer:
        order.append(marker.answer)
        marker.accept()
    return order


@pytest.fixture
def calibrated(question):
    """A class with marks enough for the scorer's risks to be trusted."""
    for answer in add_answers(question, [f"marked {n}" for n in range(60)]):
        add_mark(answer, 2)


def test_the_most_urgent_answer_of_any_question_comes_first_and_a_change_is_announced(question, second, ines):
    [low] = add_with_priorities(question, 0.3)
    high, next_high = add_with_priorities(second, 0.9, 0.8)
    assert ines.open_assignment().answer == high
    assert (ines.accept().answer, NEW_QUESTION in ines.text) == (next_high, False)
    assert (ines.accept().answer, NEW_QUESTION in ines.text) == (low, True)
    assert "Every answer is marked" in ines.accept().text


def test_a_questions_own_queue_stays_within_it(question, second, ines):
    own = add_with_priorities(question, 0.3, 0.2)
    add_with_priorities(second, 0.9)
    ines.open_assignment()
    assert mark_all(ines.open()) == own


def test_close_priorities_are_marked_in_short_runs(question, second, ines):
    add_with_priorities(question, *(0.6 - n / 50 for n in range(7)))
    add_with_priorities(second, *(0.59 - n / 50 for n in range(7)))
    positions = [answer.question.position for answer in mark_all(ines.open_assignment())]
    assert positions == [1] * 5 + [2] * 5 + [1] * 2 + [2] * 2


def test_a_much_more_urgent_answer_ends_a_run(question, second, ines):
    first, last = add_with_priorities(question, 0.9, 0.2)
    [urgent] = add_with_priorities(second, 0.8)
    assert mark_all(ines.open_assignment()) == [first, urgent, last]


def test_each_questions_opening_marks_come_together_and_before_the_rest(question, second, ines):
    ones, twos = (add_with_priorities(each, 4, 2, 1.33, 0.9) for each in (question, second))
    assert mark_all(ines.open_assignment())[:6] == ones[:3] + twos[:3]


def test_skip_back_and_undo_cross_questions_and_stay_in_the_queue(question, second, ines):
    first, last = add_with_priorities(question, 0.9, 0.1)
    [middle] = add_with_priorities(second, 0.8)
    assert ines.open_assignment().accept().answer == middle
    assert ines.back().answer == first
    assert ines.skip().answer == middle
    assert ines.undo().answer == first
    assert points_of(first) == [None]
    assert ines.accept().answer == middle
    assert ines.skip().answer == last
    assert ines.accept().answer == middle


def test_a_hold_covers_equal_and_grouped_answers_only_in_their_own_question(question, second, ines, tariq):
    held, _ = add_scored(question, "one", "One.", priority=0.9, group=1)
    [other] = add_scored(second, "one", priority=0.5, group=1)
    assert (ines.open_assignment().answer, tariq.open_assignment().answer) == (held, other)


def test_a_marker_gets_their_share_and_then_may_help(cast, question, second, tariq):
    [theirs] = add_with_priorities(question, 0.9)
    [mine] = add_with_priorities(second, 0.3)
    cast.assignment.allocations.create(marker=cast.instructor, question=question)
    cast.assignment.allocations.create(marker=cast.assistant, question=second)
    assert mark_all(tariq.open_assignment()) == [mine]
    assert "Nothing is left in your share" in tariq.text
    assert tariq.post("review_preferences", question, help="on").answer == theirs


def test_sure_answers_come_last_and_lead_to_accepting_them(cast, question, second, ines, calibrated):
    add_with_priorities(question, 0.24, risk=0.24)
    [drawn] = add_with_priorities(question, 0.45, risk=0.01)
    [first] = add_with_priorities(question, 0.9)
    [unsure] = add_with_priorities(second, 0.3, risk=0.3)
    assert mark_all(ines.open_assignment()) == [first, drawn, unsure]
    assert "Only sure answers are left" in ines.text
    assert ines.text.count("Accept the sure answers") == 1
    assert f'primary" href="{reverse("finish_assignment", args=[cast.assignment.pk])}"' in ines.text
    assert len(mark_all(ines.post("review_preferences", question, read_sure="on"))) == 1


def test_an_assistant_who_cannot_accept_goes_on_to_the_sure_answers(question, tariq, calibrated):
    [sure] = add_with_priorities(question, 0.05, risk=0.05)
    assert tariq.open_assignment().answer == sure


def test_an_unsure_suggestion_says_so_and_is_not_the_main_button(question, ines):
    add_scored(question, "one")
    assert "accept primary" in ines.open().text and "Unsure" not in ines.text
    Suggestion.objects.update(risk=0.4, unaided_risk=0.4)
    assert "accept primary" not in ines.open().text
    assert "Unsure" in ines.text and "About 4 in 10" in ines.text
