"""Requests that meet, in threads, on whichever database the suite runs."""

from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest

from courses.answering import tasks
from courses.answering.actions import drafts
from courses.models import Answer, Draft, LateText
from tests.courses.answering.tabs import ago, change, texts
from tests.races import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def already_started(cast):
    """Creating the submission would itself make one request wait for the other."""
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(hours=3))


@pytest.fixture(autouse=True)
def meet_between_reading_and_writing(monkeypatch):
    """Without the lock, both requests would read the drafts before either wrote."""
    meeting, read = Barrier(2), drafts._drafts_to_change

    def read_then_wait(*args):
        found = read(*args)
        with suppress(BrokenBarrierError):
            meeting.wait(0.3)
        return found

    monkeypatch.setattr(drafts, "_drafts_to_change", read_then_wait)


def test_a_save_in_flight_does_not_undo_the_hand_in_that_followed_it(cast, tab, new_tab):
    change(cast.assignment, allow_revision=False)
    other_connection = new_tab()
    save, hand_in = tab.form("half"), tab.form("half and the rest", hand_in="")
    together(lambda: other_connection.post(save), lambda: tab.post(hand_in))
    assert texts(Answer, cast.classmate) == texts(Draft, cast.classmate) == ["half and the rest"]
    assert not LateText.objects.exists()


def test_of_a_save_and_a_hand_in_from_two_tabs_one_wins_and_the_other_is_told(cast, new_tab):
    saving, handing_in = new_tab(cast.student), new_tab(cast.student)
    saved, handed_in = together(lambda: saving.save("saved"), lambda: handing_in.hand_in("handed in"))
    assert bool(saved["conflicts"]) == handed_in["handed_in"] != bool(handed_in["conflicts"])
    assert texts(Draft, cast.student) == ["handed in" if handed_in["handed_in"] else "saved"]


def test_a_double_click_hands_in_once(cast, new_tab):
    one, two = new_tab(), new_tab()
    replies = together(lambda: one.hand_in("text"), lambda: two.hand_in("text"))
    assert all(reply["handed_in"] for reply in replies)
    assert texts(Answer, cast.classmate) == ["text"]


def test_a_punctual_save_counts_whether_it_or_the_sweep_goes_first(cast, tab):
    change(cast.assignment, due_at=ago(hours=1))
    tab.save("most of it", at=ago(hours=2))
    together(tasks.sweep, lambda: tab.save("all of it", at=cast.assignment.due_at))
    assert texts(Answer, cast.classmate, is_current=True) == ["all of it"]
