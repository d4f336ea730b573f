from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from courses.answering.status import statuses_of
from courses.assignments.deadlines import deadline_of
from courses.models import Assignment, Course, Extension
from courses.submissions.availability import anyone_still_open
from tests.courses.answering.tabs import ago, change


def paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Paris")).astimezone(ZoneInfo("UTC"))


DUE, HOUR = paris("2027-01-10 12:00"), timedelta(hours=1)


def assignment(**fields):
    return Assignment(course=Course(time_zone="Europe/Paris"), **{"due_at": DUE} | fields)


@pytest.mark.parametrize(
    ("due", "handed_in", "days"),
    [
        ("2027-01-10 12:00", "2027-01-10 12:01", 0),
        ("2027-01-10 12:00", "2027-01-10 12:02", 1),
        ("2027-01-10 12:00", "2027-01-11 12:01", 1),
        ("2027-01-10 12:00", "2027-01-11 12:02", 2),
        ("2027-01-10 12:00", "2027-01-20 11:00", 10),
        ("2027-10-30 12:00", "2027-10-31 12:00", 1),  # 25 hours, as the clocks go back
        ("2027-10-30 12:00", "2027-10-31 12:02", 2),
        ("2027-03-27 12:00", "2027-03-28 12:59", 1),  # under 24 hours, as they go forward
        ("2027-03-27 12:00", "2027-03-28 13:02", 2),
    ],
)
def test_each_day_begun_is_late_and_a_change_of_clocks_costs_none(due, handed_in, days):
    deadline = deadline_of(assignment(due_at=paris(due), late_days=1))
    assert deadline.days_late(paris(handed_in)) == days
    assert (paris(handed_in) <= deadline.cut_off + timedelta(minutes=1)) == (days <= 1)


@pytest.mark.parametrize(("hours", "share"), [(0, "0"), (30, "0.6"), (100, "1")])
def test_the_penalty_grows_by_the_day_up_to_everything(hours, share):
    assert deadline_of(assignment(late_penalty=30)).penalty(DUE + hours * HOUR) == Decimal(share)


@pytest.mark.parametrize(
    ("fields", "extension", "cut_off"),
    [
        ({}, {"due_at": DUE + HOUR}, DUE + HOUR),
        ({}, {"due_at": DUE - HOUR}, DUE),
        ({}, {"extra_minutes": 60}, DUE + HOUR),
        ({"due_at": None}, {"due_at": DUE}, None),
        ({"late_days": 1}, {"due_at": DUE + HOUR}, DUE + 25 * HOUR),
        ({"time_limit": 60}, {"extra_minutes": 60}, DUE - HOUR),
        ({"time_limit": 600}, {}, DUE),
        ({"closed_at": DUE - HOUR}, {"due_at": DUE + HOUR, "outlasts_closing": False}, DUE - HOUR),
        ({"closed_at": DUE - HOUR}, {"due_at": DUE + HOUR}, DUE + HOUR),
        ({"closed_at": DUE - 2 * HOUR}, {"extra_minutes": 60}, DUE - HOUR),
    ],
)
def test_a_students_cut_off(fields, extension, cut_off):
    assert deadline_of(assignment(**fields), Extension(**extension), DUE - 3 * HOUR).cut_off == cut_off


def test_one_extension_keeps_the_assignment_open_until_that_student_is_dropped(cast):
    assert anyone_still_open(cast.assignment)
    change(cast.assignment, due_at=ago(hours=1))
    assert not anyone_still_open(cast.assignment)
    cast.assignment.extensions.create(enrolment=cast.classmate, due_at=ago(days=-1))
    assert anyone_still_open(cast.assignment)
    change(cast.classmate, dropped_at=ago(hours=1))
    assert not anyone_still_open(cast.assignment)


def test_no_one_is_still_open_once_every_hand_in_is_final(cast):
    change(cast.assignment, allow_revision=False)
    assert anyone_still_open(cast.assignment)
    cast.assignment.submissions.create(enrolment=cast.classmate, handed_in_at=ago())
    assert not anyone_still_open(cast.assignment)


def test_a_students_standings_take_three_queries(cast, django_assert_num_queries):
    add = cast.course.assignments.create
    add(title="hidden")
    add(title="upcoming", opens_at=ago(days=-1))
    add(title="open", opens_at=ago(days=1))
    add(title="closed", opens_at=ago(days=2), due_at=ago(days=1))
    add(title="started", opens_at=ago(days=1)).submissions.create(
        enrolment=cast.student, started_at=ago(hours=1)
    )
    with django_assert_num_queries(3):
        states = {standing.assignment.title: standing.state for standing in statuses_of(cast.student.user)}
    assert states == {"Water": "handed_in"} | {
        name: name for name in ("upcoming", "open", "closed", "started")
    }
    assert not statuses_of(cast.instructor.user) + statuses_of(cast.other_student.user)
