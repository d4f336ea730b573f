from datetime import timedelta

import pytest

from courses.answering import tasks
from courses.answering.actions.hand_ins import accept_text, collect
from courses.answering.status import status_of
from courses.models import Answer, Draft, LateText, Submission
from courses.submissions.actions import extend_for_everyone, grant_extension
from tests.courses.answering.tabs import ago, change, texts


@pytest.fixture
def due(cast):
    """The assignment fell due an hour ago."""
    change(cast.assignment, due_at=ago(hours=1))
    return cast.assignment.due_at


def seconds(count):
    return timedelta(seconds=count)


@pytest.mark.parametrize(("after", "is_taken"), [(-1, True), (59, True), (61, False)])
def test_a_request_is_judged_by_its_arrival_with_a_minutes_grace(cast, tab, due, after, is_taken):
    assert tab.hand_in("text", at=due + seconds(after))["handed_in"] == is_taken
    assert status_of(cast.assignment, cast.classmate).days_late == 0


def test_late_text_is_kept_once_and_the_student_is_told(cast, tab, due):
    tab.save("in time", at=due)
    tab.submit("in time, and more", hand_in="")
    receipt = tab.submit("in time, and more").text
    assert "arrived too late" in receipt
    assert texts(LateText, cast.classmate) == ["in time, and more"]
    assert texts(Draft, cast.classmate) == ["in time"]


def test_the_sweep_hands_in_the_last_draft_dated_by_its_save(cast, tab, due):
    change(cast.question, word_limit=1)
    tab.save("early", at=due - seconds(600))
    tab.save("the last", at=due - seconds(300))
    tab.save("the last", at=due - seconds(5))
    tasks.sweep()
    tasks.sweep()
    answer = Answer.objects.get(submission__enrolment=cast.classmate)
    assert answer.text == "the last"
    assert answer.handed_in_at == answer.submission.handed_in_at == due - seconds(300)
    assert "handed in for you" in tab.visit().text


@pytest.mark.parametrize("setting", [{"due_at": ago(minutes=-60)}, {"due_at": None}, {"late_days": 1}])
def test_the_sweep_waits_for_the_final_cut_off(cast, tab, due, setting):
    tab.save("text", at=due)
    change(cast.assignment, **setting)
    tasks.sweep()
    assert not texts(Answer, cast.classmate)


def test_the_sweep_waits_out_the_grace(cast, tab):
    tab.save("text")
    change(cast.assignment, due_at=ago(seconds=20))
    tasks.sweep()
    assert not texts(Answer, cast.classmate)


def test_an_extension_granted_while_the_sweep_runs_is_respected(cast, tab, due):
    tab.save("text", at=due)
    grant_extension(cast.assignment, cast.classmate, ago(days=-1), 0)
    collect(cast.assignment, cast.classmate.pk)
    assert not texts(Answer, cast.classmate)


def test_a_student_who_wrote_nothing_stays_missing(cast, tab, due):
    tab.save("  ", at=due)
    tasks.sweep()
    assert status_of(cast.assignment, cast.classmate).state == "closed"


def test_a_half_edited_draft_never_replaces_a_hand_in(cast, tab, due):
    tab.hand_in("finished", at=due - seconds(600))
    tab.save("half-edi", at=due)
    tasks.sweep()
    assert texts(Answer, cast.classmate) == ["finished"]
    assert "were not handed in" in tab.visit().text


@pytest.mark.parametrize("request_of", ["save", "hand_in"])
def test_a_punctual_request_counts_though_the_sweep_overtook_it(cast, tab, due, request_of):
    change(cast.assignment, allow_revision=False)
    tab.save("most of it", at=due - seconds(10))
    tasks.sweep()
    getattr(tab, request_of)("all of it", at=due)
    assert texts(Answer, cast.classmate, is_current=True) == ["all of it"]


def test_an_extension_after_the_sweep_lets_the_student_finish(cast, tab, due):
    change(cast.assignment, allow_revision=False)
    tab.save("most of it", at=due)
    tasks.sweep()
    grant_extension(cast.assignment, cast.classmate, ago(days=-1), 0)
    tab.save("all of")
    assert texts(Answer, cast.classmate, is_current=True) == ["most of it"]
    tab.hand_in("all of it")
    assert texts(Answer, cast.classmate, is_current=True) == ["all of it"]


@pytest.mark.parametrize("ending", ["due_at", "closed_at"])
def test_what_is_saved_in_extra_time_is_handed_in_at_the_new_cut_off(cast, tab, ending):
    change(cast.assignment, **{ending: ago(hours=1)})
    tab.save("most of it", at=ago(hours=2))
    tasks.sweep()
    change(Submission.objects.get(enrolment=cast.classmate), collected_at=ago(minutes=50))
    extend_for_everyone(cast.assignment, 10)
    assert "only if you hand in again" not in tab.visit().text
    tab.save("all of it", at=ago(minutes=10))
    assert "do not count" not in tab.visit("receipt").text
    change(cast.assignment, **{ending: ago(minutes=5)})
    tasks.sweep()
    tasks.sweep()
    assert texts(Answer, cast.classmate) == ["most of it", "all of it"]


def test_no_sweep_replaces_text_that_the_instructor_accepted(cast, tab, due):
    tab.save("most of it", at=due)
    tasks.sweep()
    tab.save("all of it")
    accept_text(cast.assignment, cast.classmate, LateText.objects.get())
    Draft.objects.update(saved_at=ago())
    tasks.sweep()
    assert texts(Answer, cast.classmate, is_current=True) == ["all of it"]


def test_a_refused_form_shows_no_question_to_a_student_who_missed_the_test(cast, tab, due):
    change(cast.assignment, time_limit=30)
    assert "puddle" not in tab.submit("x" * 10_001).text


def test_the_late_window_takes_a_first_hand_in_but_no_revision(cast, new_tab, due):
    change(cast.assignment, late_days=2)
    assert "due time has passed" in new_tab(cast.classmate).visit().text
    assert "1 day late" in new_tab(cast.classmate).submit("late", hand_in="").text
    assert new_tab(cast.student).hand_in("revised")["late"]


def test_a_timed_assignment_shows_its_questions_only_once_the_clock_runs(cast, tab):
    change(cast.assignment, time_limit=30)
    assert "puddle" not in tab.visit().text + tab.visit("receipt").text
    assert "puddle" in tab.submit({}).text
    assert tab.save("text")["seconds_left"] == pytest.approx(1800, abs=60)


@pytest.mark.parametrize(("extra", "is_over"), [(0, True), (15, False)])
def test_the_time_limit_ends_with_each_students_own_clock(cast, tab, extra, is_over):
    change(cast.assignment, time_limit=30)
    grant_extension(cast.assignment, cast.classmate, None, extra)
    tab.save("text", at=ago(minutes=40))
    tab.submit({})  # pressing Start again restarts nothing
    tasks.sweep()
    assert texts(Answer, cast.classmate) == ["text"] * is_over
    assert tab.save("more")["late"] == is_over


def test_a_large_class_is_collected_in_slices(cast, new_tab, due, monkeypatch):
    cast.submission.delete()
    for student in (cast.student, cast.classmate):
        new_tab(student).save("text", at=due)
    monkeypatch.setattr(tasks, "SLICE", 1)
    for waiting in (1, 0):
        tasks.sweep()
        assert Submission.objects.filter(handed_in_at=None).count() == waiting
