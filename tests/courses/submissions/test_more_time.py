from datetime import timedelta

import pytest

from courses.answering import tasks
from courses.answering.status import status_of
from courses.models import Answer, Draft, LateText, Submission
from courses.models.assignments import MAX_MINUTES
from grading.results.totals import total_of
from tests.cast import add_question
from tests.courses.answering.tabs import Tab, ago, change, texts


@pytest.fixture
def tab(cast, client_of):
    return Tab(client_of(cast.classmate), cast.classmate, cast.question)


def standing(cast):
    cast.assignment.refresh_from_db()
    return status_of(cast.assignment, cast.classmate)


def assert_time_left(cast, minutes, since):
    """Minutes from now count from the next whole minute."""
    until = standing(cast).writes_until
    assert since + timedelta(minutes=minutes) <= until <= ago(minutes=-minutes - 1)


@pytest.mark.parametrize("extension", [None, {"extra_minutes": 20}, {"due_at": ago(hours=2)}])
@pytest.mark.parametrize("ended", [None, "due_at", "closed_at"])
def test_extending_lets_in_a_student_whose_time_limit_ended_long_ago(cast, instructor, tab, ended, extension):
    change(cast.assignment, time_limit=30, allow_revision=False)
    if extension:
        cast.assignment.extensions.create(enrolment=cast.classmate, **extension)
    tab.save("most of it", at=ago(hours=5))
    tasks.sweep()
    if ended:
        change(cast.assignment, **{ended: ago(hours=3)})
    started_at, before = standing(cast).started_at, ago()
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert_time_left(cast, 10, before)
    assert standing(cast).started_at == started_at
    assert not tab.save("all of it")["late"]
    tasks.sweep()
    assert texts(Answer, cast.classmate) == ["most of it"]
    assert tab.hand_in("all of it")["handed_in"]
    assert standing(cast).days_late == 0


def test_extending_works_at_the_longest_time_limit(cast, instructor):
    change(cast.assignment, time_limit=MAX_MINUTES)
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(days=30))
    before = ago()
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert_time_left(cast, 10, before)
    assert total_of(cast.assignment, cast.classmate).state == "awaited"


@pytest.mark.parametrize(
    ("limit", "extension"), [(30, {}), (30, {"extra_minutes": 30}), (None, {"due_at": ago(days=-5)})]
)
def test_a_student_with_time_left_gains_exactly_the_minutes(cast, instructor, limit, extension):
    change(cast.assignment, time_limit=limit)
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(minutes=5))
    cast.assignment.extensions.create(enrolment=cast.classmate, **extension)
    until = standing(cast).writes_until
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert standing(cast).writes_until == until + timedelta(minutes=10)


def test_extending_says_who_gains_nothing(cast, instructor):
    def extend():
        return instructor("extend_assignment", cast.assignment, data={"minutes": 10}).text

    assert "Everyone has more time." in extend()
    change(cast.assignment, allow_revision=False)
    assert "except 1 student whose hand-in is final" in extend()
    change(cast.assignment, due_at=None)
    assert "no deadline to extend" in extend()


def test_one_students_new_minutes_count_from_now_once_their_time_limit_has_run_out(cast, instructor):
    def grant(minutes):
        instructor("student_status", cast.assignment, cast.classmate, data={"extra_minutes": minutes})

    change(cast.assignment, time_limit=30)
    cast.assignment.extensions.create(enrolment=cast.classmate, extra_minutes=15)
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(hours=5))
    grant(15)
    assert not standing(cast).may_write
    before = ago()
    grant(25)
    assert_time_left(cast, 10, before)
    until = standing(cast).writes_until
    grant(30)
    assert standing(cast).writes_until == until + timedelta(minutes=5)
    grant(0)
    assert not standing(cast).may_write


@pytest.mark.parametrize("is_swept", [True, False])
@pytest.mark.parametrize("allow_revision", [True, False])
def test_a_student_can_use_more_time_after_their_text_was_accepted(
    cast, instructor, tab, allow_revision, is_swept
):
    second = add_question(cast.assignment, "And ice?", "It melts.")
    change(cast.assignment, due_at=ago(hours=1), allow_revision=allow_revision)
    tab.save("most of it", at=ago(hours=2))
    if is_swept:
        tasks.sweep()
    tab.save("all of it")
    instructor("accept_late_text", LateText.objects.get(), data={})
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert not tab.save({second: "It melts"})["late"]
    change(cast.assignment, closed_at=ago(minutes=5))
    tasks.sweep()
    assert texts(Answer, cast.classmate, is_current=True) == ["all of it", "It melts"]
    assert "most of it" in texts(Answer, cast.classmate) + texts(LateText, cast.classmate)


def test_accepting_text_reopens_no_final_hand_in(cast, instructor, tab):
    change(cast.assignment, allow_revision=False)
    tab.hand_in("most of it")
    tab.save("all of it")
    instructor("accept_late_text", LateText.objects.get(), data={})
    assert not standing(cast).may_write
    assert texts(Draft, cast.classmate) == ["all of it"]


def test_a_new_time_limit_leaves_the_time_of_starting_true(cast, instructor):
    change(cast.submission, started_at=ago(hours=5))
    settings = {"title": "Water", "opens_at": "2020-01-01T09:00", "late_days": 0, "late_penalty": 0}
    instructor("assignment_settings", cast.assignment, data=settings | {"time_limit": 30})
    assert Submission.objects.get().started_at == cast.submission.started_at


def test_namesakes_differ_in_submissions_and_on_their_pages(cast, instructor):
    cast.classmate.name = "Sam"
    cast.classmate.save()
    for page in (
        instructor("submissions", cast.assignment),
        instructor("student_status", cast.assignment, cast.classmate),
    ):
        assert "Sam (cleo@example.org)" in page.text
