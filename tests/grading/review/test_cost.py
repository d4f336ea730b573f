"""What the marking pages ask of the database, and how a large class spares them the outlook."""

import pytest
from django.db import connection
from django.urls import reverse

from grading.finishing import outlook
from grading.models import AcceptedRisk
from tests.cast import add_mark
from tests.grading.results import rows
from tests.grading.review.marker import add_scored


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(outlook, "LARGE", 5)


@pytest.fixture
def taught(cast, question):
    for answer in rows.add_scored(question, 30):
        add_mark(answer, 2, cast.instructor.user)


@pytest.mark.parametrize(
    ("route", "subject", "most"),
    [
        ("review", "question", 37),
        ("review_assignment", "assignment", 37),
        ("answers", "question", 17),
        ("outlook", "assignment", 12),
        ("finish_assignment", "assignment", 23),
        ("release", "assignment", 25),
    ],
)
def test_a_page_keeps_to_its_number_of_queries(
    cast, question, ines, large, taught, django_assert_max_num_queries, route, subject, most
):
    add_scored(question, "one", "two", risk=0.5)
    with django_assert_max_num_queries(most):
        assert ines.client.get(reverse(route, args=[getattr(cast, subject).pk])).status_code == 200


def test_a_large_classs_pages_come_without_the_outlook(cast, question, ines, large, taught, monkeypatch):
    pick, _ = add_scored(question, "a random pick", "unsure", risk=0.3)
    rows.add_suggestions([pick], risk=0.01, priority=0.9)
    url = reverse("outlook", args=[cast.assignment.pk])
    assert "of the 2 unread marks would be off" in ines.client.get(url).text

    monkeypatch.delattr(outlook.stopping, "outlook")
    assert ines.open().answer == pick and url in ines.text
    assert url in ines.client.get(reverse("answers", args=[question.pk])).text


def test_a_large_classs_queue_still_stops_when_only_sure_answers_are_left(question, ines, large, taught):
    add_scored(question, "a random pick", risk=0.001, priority=0.4)
    add_scored(question, "sure", risk=0.001, priority=0.001)
    assert "Only sure answers are left" in ines.open().text and "reached your target" in ines.text
    [flagged] = add_scored(question, "flagged", risk=0.001, priority=0.001, flags="changed-word")
    assert ines.open().answer.text == "a random pick"
    assert ines.accept().answer == flagged


def test_the_outlook_grows_in_line_with_the_accepted_marks(cast, question, ines):
    def work(size):
        """SQLite counts its steps. PostgreSQL chooses its plans from statistics, which a test lacks."""
        answers, steps = rows.add_scored(question, size), []
        acceptance = rows.add_acceptance(answers)
        AcceptedRisk.objects.bulk_create(
            AcceptedRisk(acceptance=acceptance, answer=answer, risk=0.5) for answer in answers
        )
        count_steps = getattr(connection.connection, "set_progress_handler", lambda *_: None)
        count_steps(lambda: steps.append(1), 100)
        found = ines.client.get(reverse("outlook", args=[cast.assignment.pk])).context["outlook"]
        count_steps(None, 0)
        assert found.accepted_off == question.answers.count() / 2
        return len(steps)

    fifty = work(50)
    assert work(200) <= 6 * fifty
