"""The pages show the deadline and the state that the server applies."""

from datetime import timedelta

import pytest
from django.urls import reverse

from courses.templatetags.pages import when
from grading.marks.content import MarkContent
from grading.results.actions.regrades import decline, uphold, version_of
from tests.courses.answering.tabs import ago, change
from tests.grading.results.rows import add_regrade


@pytest.fixture(params=["home", "course"])
def page_for(request, cast, client_of):
    url = reverse("course", args=[cast.course.pk]) if request.param == "course" else reverse("home")
    return lambda student: client_of(student).get(url)


@pytest.fixture(params=["course", "assignment", "submissions"])
def staff_page(request, cast, client_of):
    row = cast.course if request.param == "course" else cast.assignment
    return lambda: client_of(cast.instructor).get(reverse(request.param, args=[row.pk])).text


def test_a_running_time_limit_is_the_deadline_and_comes_first(cast, page_for):
    cast.course.assignments.create(title="Essay", opens_at=ago(days=2), due_at=ago(days=1), late_days=3)
    cast.course.assignments.create(title="Quiz", opens_at=ago(days=2), due_at=ago(hours=-5))
    change(cast.assignment, time_limit=30)
    assert "Time limit: 30 minutes" in page_for(cast.classmate).text
    submission = cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago(minutes=20))
    page = page_for(cast.classmate)
    assert [each.assignment.title for each in page.context["due"]] == ["Water", "Quiz", "Essay"]
    assert f"Closes {when(submission.started_at + timedelta(minutes=30))}" in page.text
    assert when(cast.assignment.due_at) not in page.text
    assert "Your time is running" in page.text


def test_excused_work_is_not_to_do(cast, page_for):
    cast.assignment.submissions.create(enrolment=cast.classmate, excused=True)
    page = page_for(cast.classmate)
    assert not page.context["due"]
    assert "Excused" in page.text


def test_overdue_work_is_marked_unless_an_extension_covers_it(cast, page_for):
    change(cast.assignment, due_at=ago(hours=1), late_days=2)
    assert "Overdue" in page_for(cast.classmate).text
    assert "Overdue" not in page_for(cast.student).text
    assert "1 day late" in page_for(cast.student).text
    cast.assignment.extensions.create(enrolment=cast.classmate, extra_minutes=600)
    assert "Overdue" not in page_for(cast.classmate).text


@pytest.mark.parametrize("outcome", ["upheld", "declined"])
def test_a_regrade_decision_is_marked_for_its_student_while_marks_are_released(cast, page_for, outcome):
    regrade, marker = add_regrade(cast), cast.instructor.user
    assert "Regrade" not in page_for(cast.student).text
    if outcome == "upheld":
        uphold(regrade, marker, MarkContent(cast.question.points), "", version_of(regrade.answer))
    else:
        decline(regrade, marker, None, "No.", version_of(regrade.answer))
    assert f"Regrade {outcome}" in page_for(cast.student).text
    assert "Regrade" not in page_for(cast.classmate).text
    change(cast.assignment, released_at=None)
    assert "Regrade" not in page_for(cast.student).text


def test_shown_references_are_linked_for_those_who_may_read_them(cast, page_for, client_of):
    url = reverse("results", args=[cast.assignment.pk])
    assert url not in page_for(cast.student).text
    change(cast.assignment, references_shown_at=ago())
    assert url in page_for(cast.student).text
    assert url not in page_for(cast.classmate).text
    change(cast.assignment, closed_at=ago(hours=1))
    assert url in page_for(cast.classmate).text
    assert "evaporates" in client_of(cast.classmate).get(url).text


def test_an_extended_assignment_is_open_until_its_new_closing(cast, staff_page):
    change(cast.assignment, closed_at=ago(minutes=-10))
    page = staff_page()
    assert "Closed" not in page
    assert f"Closes {when(cast.assignment.closed_at)}" in page
    assert when(cast.assignment.due_at) not in page


def test_an_assignment_that_has_not_opened_says_when_it_will(cast, staff_page):
    change(cast.assignment, opens_at=ago(days=-1), due_at=None)
    assert f"Opens {when(cast.assignment.opens_at)}" in staff_page()


def test_a_closed_assignment_says_for_how_many_it_is_still_open(cast, staff_page):
    change(cast.assignment, due_at=ago(hours=1), allow_revision=False)
    assert "Closed" in staff_page()
    assert "Still open" not in staff_page()
    for student in (cast.student, cast.classmate):  # the first one's hand-in is final
        cast.assignment.extensions.create(enrolment=student, due_at=ago(days=-1))
    assert "Still open for 1 student<" in staff_page()


def test_an_archived_courses_assignment_is_closed(cast, staff_page):
    change(cast.course, archived_at=ago())
    assert "Closed" in staff_page()


@pytest.mark.parametrize(("own", "closed"), [(ago(hours=-1), None), (ago(days=-5), ago(hours=1))])
def test_an_own_due_time_that_does_not_count_is_not_shown_as_the_deadline(cast, client_of, own, closed):
    change(cast.assignment, closed_at=closed)
    cast.assignment.extensions.create(enrolment=cast.classmate, due_at=own, outlasts_closing=False)
    page = client_of(cast.instructor).get(reverse("submissions", args=[cast.assignment.pk])).text
    row = page.partition("Cleo")[2].partition("</tr>")[0]
    assert when(closed or cast.assignment.due_at) in row
    assert when(own) not in row
