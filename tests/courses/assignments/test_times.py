import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from courses.answering.status import status_of
from courses.models import Extension, Question
from grading.results.totals import total_of
from tests.cast import add_mark
from tests.courses.answering.tabs import ago, change

SETTINGS = {"title": "Water", "opens_at": "2020-01-01T09:00", "late_days": 0, "late_penalty": 0}


def standing(cast, student=None):
    cast.assignment.refresh_from_db()
    return status_of(cast.assignment, student or cast.classmate)


def test_times_are_typed_and_shown_in_the_courses_zone(cast, instructor):
    change(cast.course, time_zone="Asia/Jakarta")
    page = instructor(
        "assignment_settings", cast.assignment, data=SETTINGS | {"due_at": "2099-05-01T17:00"}
    ).text
    assert standing(cast).deadline.due == datetime(2099, 5, 1, 10, tzinfo=UTC)
    assert "17:00 WIB" in page
    assert 'value="2099-05-01T17:00"' in page


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"due_at": "2019-01-01T09:00"}, "after the opening"),
        ({"due_at": "2027-03-28T02:30"}, "may not exist"),
        ({"due_at": "9999-12-31T23:59"}, "Check the year"),
        ({"opens_at": "0001-01-01T00:00"}, "Check the year"),
        ({"late_days": 2}, "needs a due time"),
        ({"time_limit": 0}, "greater than or equal to 1"),
        ({"late_penalty": 101}, "less than or equal to 100"),
    ],
)
def test_impossible_times_are_refused(cast, instructor, fields, message):
    change(cast.course, time_zone="Europe/Paris")
    assert message in instructor("assignment_settings", cast.assignment, data=SETTINGS | fields).text


def test_moving_a_deadline_recomputes_the_penalty(cast, instructor):
    change(cast.assignment, due_at=ago(hours=30), late_days=3, late_penalty=25)
    add_mark(cast.answer, 2)
    assert total_of(cast.assignment, cast.student).points == 1
    instructor("student_status", cast.assignment, cast.student, data={"extra_minutes": 600})
    assert total_of(cast.assignment, cast.student).points == Decimal("1.5")
    instructor("extend_assignment", cast.assignment, data={"minutes": 1})
    assert total_of(standing(cast).assignment, cast.student).points == 2


def test_a_new_time_limit_does_not_cut_off_those_already_writing(cast, instructor):
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(hours=5))
    instructor("assignment_settings", cast.assignment, data=SETTINGS | {"time_limit": 30})
    assert standing(cast).may_write


def test_opening_closing_and_opening_again(cast, instructor):
    change(cast.assignment, opens_at=None)
    instructor("open_assignment", cast.assignment, data={})
    assert standing(cast).may_write
    cast.assignment.extensions.create(enrolment=cast.classmate, due_at=ago(days=-5))
    instructor("close_assignment", cast.assignment, data={})
    assert standing(cast).writes_until <= ago()
    instructor("open_assignment", cast.assignment, data={})
    assert standing(cast).writes_until > ago(days=-4)


def test_an_assignment_without_questions_does_not_open(cast, instructor):
    empty = cast.course.assignments.create(title="Empty")
    assert "Write a question" in instructor("open_assignment", empty, data={}).text
    empty.refresh_from_db()
    assert not empty.opens_at


@pytest.mark.parametrize("ended", ["due_at", "closed_at"])
def test_extending_what_has_ended_counts_from_now(cast, instructor, ended):
    change(cast.assignment, time_limit=30, **{ended: ago(hours=1)})
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert abs(standing(cast).writes_until - ago(minutes=-10)) < timedelta(minutes=2)
    assert cast.assignment.time_limit == 40


def test_an_extension_lets_one_student_into_a_closed_assignment_until_it_is_withdrawn(cast, instructor):
    change(cast.assignment, closed_at=ago(hours=1))
    instructor("student_status", cast.assignment, cast.classmate, data={"due_at": "2099-01-01T09:00"})
    assert standing(cast).may_write
    assert not standing(cast, cast.student).may_write
    instructor("student_status", cast.assignment, cast.classmate, data={"due_at": ""})
    assert not Extension.objects.exists()


def test_more_time_for_everyone_shortens_no_extension(cast, instructor):
    instructor("close_assignment", cast.assignment, data={})
    instructor("student_status", cast.assignment, cast.classmate, data={"due_at": "2099-01-01T09:00"})
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    assert standing(cast).writes_until.year == 2099


def test_extra_minutes_granted_after_closing_count_from_the_closing(cast, instructor):
    change(cast.assignment, closed_at=ago(minutes=20))
    page = instructor("student_status", cast.assignment, cast.classmate, data={"extra_minutes": 10})
    assert "Even with this extension" in page.text
    instructor("student_status", cast.assignment, cast.classmate, data={"extra_minutes": 30})
    assert standing(cast).may_write


def test_closing_again_ends_an_extension_and_lets_no_one_back_in(cast, instructor):
    change(cast.assignment, closed_at=ago(hours=1))
    page = instructor("student_status", cast.assignment, cast.classmate, data={"extra_minutes": 90})
    assert "Even with this extension" not in page.text
    assert "Close now" in instructor("submissions", cast.assignment).text
    instructor("close_assignment", cast.assignment, data={})
    assert not standing(cast).may_write
    assert not standing(cast, cast.student).may_write


def test_opening_what_is_past_due_says_to_extend_it(cast, instructor):
    change(cast.assignment, due_at=ago(hours=1), closed_at=ago(hours=2))
    page = instructor("open_assignment", cast.assignment, data={}).text
    assert "Extend the assignment" in page
    assert "Close now" not in page


def test_a_stale_settings_page_does_not_undo_an_extension(cast, instructor):
    change(cast.course, time_zone="Europe/Paris")
    change(cast.assignment, due_at=datetime(2099, 5, 1, 10, tzinfo=UTC))
    page = instructor("assignment_settings", cast.assignment).text
    stale = dict(re.findall(r'name="([a-z_-]+)" value="([^"]*)"', page))
    instructor("extend_assignment", cast.assignment, data={"minutes": 10})
    instructor("assignment_settings", cast.assignment, data=stale | {"title": "Ice"})
    assert (standing(cast).deadline.due.minute, cast.assignment.title) == (10, "Ice")


@pytest.mark.parametrize(("language", "revision"), [("en", 1), ("fr", 2)])
def test_changing_the_courses_language_rescores(cast, instructor, language, revision):
    instructor(
        "course_settings", cast.course, data={"title": "Sciences", "language": language, "time_zone": "UTC"}
    )
    assert Question.objects.values_list("assignment__course__title", "revision").get() == (
        "Sciences",
        revision,
    )
