"""Every overview leads to accepting once the target is reached, and to marking until then."""

import pytest
from django.urls import reverse

from courses.models import Assignment, Course
from grading.pipeline.earlier import link_course
from tests.cast import add_mark, add_question
from tests.grading.results.rows import add_scored, add_suggestions

ACCEPT, MARK = "Accept the sure answers", "Mark answers"


@pytest.fixture(autouse=True)
def only_sure_answers_left(cast):
    for answer in add_suggestions([cast.answer]) + add_scored(cast.question, 19):
        add_mark(answer, 2)
    add_scored(cast.question, 30, risk=0.01)


def steps(client, cast):
    """On the home, course and assignment pages."""
    course, assignment = cast.assignment.course_id, cast.assignment.pk
    urls = [reverse("home"), reverse("course", args=[course]), reverse("assignment", args=[assignment])]
    pages = [client.get(url).text for url in urls]
    return [step for page in pages for step in (ACCEPT, MARK) if step in page]


def test_an_instructor_is_led_to_accept(cast, client_of):
    assert steps(client_of(cast.instructor), cast) == [ACCEPT] * 3


def test_an_assistant_is_led_to_mark(cast, client_of):
    assert steps(client_of(cast.assistant), cast) == [MARK] * 3


@pytest.mark.parametrize(
    ("count", "doubt"), [(1, {"risk": 0.3}), (1, {"flags": "echo"}), (30, {"risk": 0.2})]
)
def test_an_instructor_is_led_to_mark_while_the_target_is_not_reached(cast, client_of, count, doubt):
    add_scored(cast.question, count, **{"risk": 0.01} | doubt)
    assert steps(client_of(cast.instructor), cast) == [MARK] * 3


def test_the_marks_of_the_course_that_it_was_copied_from_count_as_first_marks(cast, client_of):
    copy = Course.objects.create(title="Next term")
    copy.enrolments.create(user=cast.instructor.user, role=cast.instructor.role, name="Ines")
    assignment = Assignment.objects.create(course=copy, title="Again")
    add_scored(add_question(assignment, "Why?", "Because."), 10, risk=0)
    client, url = client_of(cast.instructor), reverse("assignment", args=[assignment.pk])
    assert "Mark 10 more answers first" in client.get(url).text
    link_course(copy, cast.assignment.course)
    page = client.get(url).text
    assert ACCEPT in page and "also learn from 20 marks" in page
