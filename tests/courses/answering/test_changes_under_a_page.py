"""What the instructor does while a student has the page open."""

import pytest

from courses.answering import tasks
from courses.assignments.actions.questions import move_question
from courses.models import Answer, Draft
from courses.people.actions.enrolments import drop, restore
from tests.cast import add_question
from tests.courses.answering.tabs import ago, change, texts

CHANGES = {
    "added": lambda second: add_question(second.assignment, "Why is ice slippery?", "It melts."),
    "reworded": lambda second: change(second, text="Why does it snow?"),
    "deleted": lambda second: second.delete(),
}


@pytest.fixture
def second(cast):
    return add_question(cast.assignment, "Why does it rain?", "Vapour condenses.")


@pytest.mark.parametrize("how", CHANGES)
def test_changed_questions_are_shown_before_a_hand_in_is_taken(cast, tab, second, how):
    edition = tab.visit().context["edition"]
    CHANGES[how](second)
    page = tab.submit("mine", hand_in="", edition=edition)
    assert "The questions have changed" in page.text
    assert (texts(Draft, cast.classmate), texts(Answer, cast.classmate)) == (["mine"], [])
    tab.submit("mine", hand_in="", edition=page.context["edition"])
    assert "mine" in texts(Answer, cast.classmate)


def test_in_the_minute_of_grace_a_hand_in_is_taken_as_it_is(cast, tab, second):
    edition = tab.visit().context["edition"]
    CHANGES["added"](second)
    change(cast.assignment, due_at=ago(seconds=10))
    assert tab.save("mine", hand_in="", edition=edition)["handed_in"]


def test_answers_follow_their_questions_when_these_are_reordered(cast, tab, second):
    edition = tab.visit().context["edition"]
    move_question(second, 1)
    tab.save({cast.question: "puddle", second: "rain"}, hand_in="", edition=edition)
    assert texts(Answer, cast.classmate, question=second) == ["rain"]


def test_a_student_dropped_in_mid_answer_has_their_work_once_restored(cast, tab):
    tab.save("so far", at=ago(hours=1))
    drop(cast.classmate)
    assert tab.post(tab.form("and more")).status_code == 404
    change(cast.assignment, due_at=ago(minutes=5))
    tasks.sweep()
    assert Answer.objects.current().count() == 1
    restore(cast.classmate)
    assert Answer.objects.current().filter(text="so far").exists()
