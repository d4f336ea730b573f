from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses.assignments.actions.copies import copy_assignment, copy_course
from courses.models import Assignment, Course, Enrolment, Question, Submission
from grading.models import Mark, MarkKind, Regrade
from grading.results.actions.regrades import ask
from grading.results.actions.release import release
from tests.cast import add_answer, add_answers, add_mark, add_question
from tests.courses.resubmission.pages import fill


@pytest.fixture
def client(cast, client_of):
    return client_of(cast.instructor)


@pytest.fixture
def url(cast):
    return reverse("release", args=[cast.assignment.pk])


@pytest.fixture
def give(cast):
    """The pass mark is 10 of 20. One question of 10 points is read, and up to five of 2 points are not."""
    cast.answer.delete()
    questions = [cast.question, *(add_question(cast.assignment, "Why?", "So.") for _ in range(4))]
    essay = add_question(cast.assignment, "Explain.", "Because.", points=10)
    Assignment.objects.update(pass_percent=50)

    def marks(student, read, *unread):
        add_mark(add_answer(essay, student, f"Read of {student.name}"), read)
        answers = [add_answer(one, student, f"By {student.name}") for one in questions[: len(unread)]]
        for answer, points in zip(answers, unread, strict=True):
            add_mark(answer, points, cast.instructor.user, kind=MarkKind.BULK)
        return answers

    return marks


@pytest.mark.parametrize(
    ("read", "unread", "penalty", "offered"),
    [
        (9, [2], 0, 1),
        (10, [2], 0, 0),  # would still pass with zero
        (8, [0], 0, 1),
        (7.99, [0], 0, 0),
        (7, [2], 0, 0),  # just under, but the mark cannot rise
        (10, [0], 0, 0),  # on the line, but the mark cannot fall
        (7, [2, 0], 0, 1),  # only the mark that can rise
        (7, [0, 0, 0, 0], 0, 0),  # two of four are unlikely to be wrong
        (7, [0, 0, 0, 0, 0], 0, 5),
        (9, [0], 20, 0),  # 7.2, and at most 8.8
        (10, [2, 2], 20, 2),  # 11.2, and 9.6 if one falls
    ],
)
def test_a_student_is_near_if_unread_marks_could_take_them_across(
    cast, client, url, give, read, unread, penalty, offered
):
    give(cast.student, read, *unread)
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1), late_days=1, late_penalty=penalty)
    assert client.get(url).context["near_answer_count"] == offered


def test_the_near_answers_open_one_after_another_until_each_student_is_settled(cast, client, url, give):
    sam, cleo = give(cast.student, 7, 0, 1), give(cast.classmate, 9, 1)
    page = client.get(url)
    assert "2 students could pass or fail" in page.text and "Read 3 answers" in page.text
    page = client.get(reverse("read_near_pass_mark", args=[cast.assignment.pk]), follow=True)
    for answer, points in [(cleo[0], 1), (sam[0], 0)]:
        assert page.context["answer"] == answer
        page = client.post(*fill(page, "Save", points=points), follow=True)
    assert "No student with an unread mark is near" in page.text
    assert list(Mark.objects.filter(kind=MarkKind.BULK)) == [sam[1].mark]


@pytest.mark.parametrize(
    "leave_out",
    [
        lambda: Submission.objects.update(excused=True),
        lambda: Enrolment.objects.students().update(dropped_at=timezone.now()),
        lambda: Question.objects.filter(position=1).update(outcome="void"),
        lambda: Question.objects.filter(position=1).update(outcome="full"),
    ],
)
def test_a_mark_that_does_not_count_is_not_offered(cast, client, url, give, leave_out):
    give(cast.student, 9, 2)
    leave_out()
    page = client.get(url)
    assert not page.context["unread"] and not page.context["nearest"]


def test_hidden_names_stay_hidden(cast, client, url, give):
    give(cast.student, 9, 2)
    Course.objects.update(hide_names=False)
    assert "Sam" in client.get(url).text
    Course.objects.update(hide_names=True)
    assert "Sam" not in client.get(url).text


def test_the_pass_mark_is_checked_saved_copied_and_cleared(cast, client, url):
    def save(typed):
        page = client.post(*fill(client.get(url), "Save the pass mark", pass_percent=typed), follow=True)
        cast.assignment.refresh_from_db()
        return page.text

    assert "passes with 1.25 of 2 points" in save("62,5")
    for bad in ("101", "-1", "half", "NaN"):
        assert "errorlist" in save(bad)
    copy_assignment(cast.assignment, cast.course, "Again")
    copy_course(cast.course, "Science", "Next", cast.instructor)
    assert set(Assignment.objects.values_list("pass_percent", "released_at")) == {(Decimal("62.5"), None)}
    assert "Set a pass mark" in save("") and cast.assignment.pass_percent is None


@pytest.mark.parametrize("route", ["release", "markers", "regrades"])
def test_pages_link_to_the_marks_that_no_person_read(cast, client, route):
    page = reverse(route, args=[cast.assignment.pk])
    link = reverse("answers", args=[cast.question.pk]) + "?show=bulk"
    add_mark(add_answer(cast.question, cast.classmate, "The sun drinks it."), 0)
    assert link not in client.get(page).text
    add_mark(cast.answer, 2, kind=MarkKind.BULK)
    assert f'<a href="{link}">Question 1</a> (1)' in client.get(page).text
    listed = client.get(link).text
    assert cast.answer.text in listed and "The sun drinks it." not in listed


def test_accepting_unread_is_not_a_mark_given_by_that_marker(cast, client):
    add_mark(cast.answer, 2, cast.instructor.user, kind=MarkKind.BULK)
    add_mark(add_answer(cast.question, cast.classmate, "The sun."), 0, cast.instructor.user)
    loads = client.get(reverse("markers", args=[cast.assignment.pk])).context["loads"]
    assert {load.marker.name: load.marks_given for load in loads} == {"Ines": 1, "Tariq": 0}


def test_a_regrade_says_that_no_person_read_the_answer_until_it_is_decided(cast, client):
    add_mark(cast.answer, 1, kind=MarkKind.BULK)
    release(cast.assignment, 7)
    cast.assignment.refresh_from_db()
    ask(cast.answer, "Look again.")
    ids = [cast.assignment.pk, Regrade.objects.get().pk]
    pages = [reverse("regrade", args=ids), reverse("regrades", args=ids[:1])]
    assert all("No person read this answer" in client.get(page).text for page in pages)
    client.post(*fill(client.get(pages[0]), "Decline"))
    assert not any("No person read this answer" in client.get(page).text for page in pages)


def test_more_students_near_the_pass_mark_take_no_more_queries(cast, client, url):
    Assignment.objects.update(pass_percent=50)

    def queries_after_adding(count):
        for answer in add_answers(cast.question, ["Vapour."] * count):
            add_mark(answer, 1, kind=MarkKind.BULK)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).context["nearest"]
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(25)
