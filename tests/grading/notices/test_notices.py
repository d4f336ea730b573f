from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, Enrolment, Notice, Question, QueuedEmail
from grading import migrations
from grading.administration.personal_data import erase, export
from grading.models import Regrade, ResultsWatch
from grading.results.actions import regrades
from grading.results.actions.release import release
from tests.cast import add_answers, add_mark
from tests.grading.notices.steps import a_minute_passes, mail_after_a_while
from tests.people import with_mail

READY, CHANGED = "Your marks are ready", "Your marks have changed"


@pytest.fixture
def post(cast, client_of, settings, django_capture_on_commit_callbacks, monkeypatch):
    """post(person, route, row, **data). With no arguments it is any act of an instructor's."""
    with_mail(settings)
    monkeypatch.setattr("courses.queue.publish", lambda *task: None)
    add_mark(cast.answer, "1.37", comment="planted comment")

    def send(person=cast.instructor, route="release", row=cast.assignment, **data):
        ResultsWatch.objects.update(due_at=timezone.now() + timedelta(hours=1))
        with django_capture_on_commit_callbacks(execute=True):
            assert client_of(person).post(reverse(route, args=[row.pk]), data).status_code < 400

    return send


@pytest.fixture
def home(cast, client_of):
    return lambda: client_of(cast.student).get(reverse("home")).text


@pytest.fixture
def seen(cast, post, client_of):
    """The marks are released, and the student read them before any worker looked."""
    post(step="release", regrade_days=7)
    client_of(cast.student).get(reverse("results", args=[cast.assignment.pk]))
    assert mail_after_a_while() == []


def test_a_release_is_told_once_with_no_mark_until_it_is_seen(cast, post, home, client_of):
    post(step="release", regrade_days=7)
    [email] = mail_after_a_while()
    assert (email.to, email.subject) == (["sam@example.org"], f"Water: {READY}")
    assert "https://marks.example.org/account/" in email.body
    assert not any(secret in email.body for secret in ("1.37", "planted", "vapour"))
    post()
    assert mail_after_a_while() == [] and READY in home()
    client_of(cast.student).get(reverse("results", args=[cast.assignment.pk]))
    assert READY not in home()


def test_a_withdrawn_release_leaves_nothing(post, home):
    post(step="release", regrade_days=7)
    a_minute_passes()
    post(step="withdraw")
    assert READY not in home()
    assert mail_after_a_while() == [] and not Notice.objects.exists()


def test_a_burst_of_changes_is_one_notice_and_one_email(cast, post, seen, home):
    for points in (0, 1, 2):
        add_mark(cast.answer, points)
        post()
        a_minute_passes()
    assert [email.subject for email in mail_after_a_while()] == [f"Water: {CHANGED}"]
    assert home().count(CHANGED) == 1


def test_a_change_that_is_undone_is_no_news_but_a_void_question_is(cast, post, seen, home):
    for points in (0, "1.37"):
        add_mark(cast.answer, points)
        post()
        a_minute_passes()
    assert mail_after_a_while() == [] and CHANGED not in home()
    Question.objects.update(outcome=Question.Outcome.VOID)
    post()
    assert len(mail_after_a_while()) == 1 and CHANGED in home()


def test_staff_hear_of_a_request_and_the_student_of_its_decision(cast, post, seen, home):
    post(cast.student, "ask_regrade", cast.answer, reason="Vapour is right.")
    assert sorted(email.to[0] for email in mail_after_a_while()) == ["ines@example.org", "tariq@example.org"]
    regrade = Regrade.objects.get()
    regrades.decline(regrade, cast.instructor.user, None, "No.", regrades.version_of(regrade.answer))
    post()
    assert [email.to for email in mail_after_a_while()] == [["sam@example.org"]]
    assert "Your regrade request was decided" in home()
    assert Notice.objects.current().get().enrolment == cast.student


def test_a_second_release_is_not_told_as_an_old_regrade_decision(cast, post, seen, home):
    post(cast.student, "ask_regrade", cast.answer, reason="Vapour is right.")
    regrade = Regrade.objects.get()
    regrades.decline(regrade, cast.instructor.user, None, "No.", regrades.version_of(regrade.answer))
    post(step="withdraw")
    a_minute_passes()
    post(step="release", regrade_days=7)
    assert [email.subject for email in mail_after_a_while()] == [f"Water: {READY}"]


def test_email_can_be_switched_off_and_the_home_page_still_tells(cast, post, home, client_of):
    page = client_of(cast.student).post(reverse("account"), {"emails": "off"}, follow=True)
    assert "Switch emails on" in page.text
    post(step="release", regrade_days=7)
    assert mail_after_a_while() == [] and READY in home()


def test_an_email_is_in_the_language_that_its_reader_chose(cast, post, client_of, monkeypatch):
    client_of(cast.student).post(reverse("set_language"), {"language": "fr"})
    post(step="release", regrade_days=7)
    languages = []

    def send():
        languages.extend(QueuedEmail.objects.values_list("language", flat=True))
        QueuedEmail.objects.all().delete()

    monkeypatch.setattr("tests.grading.notices.steps.send_queued_emails", send)
    mail_after_a_while()
    assert languages == ["fr"]


@pytest.mark.parametrize("case", ["dropped", "archived", "sample"])
def test_some_hear_nothing(case, cast, post, home):
    Course.objects.update(is_sample=case == "sample")
    post(step="release", regrade_days=7)
    a_minute_passes()
    Course.objects.update(archived_at=timezone.now() if case == "archived" else None)
    Enrolment.objects.update(dropped_at=timezone.now() if case == "dropped" else None)
    assert mail_after_a_while() == [] and READY not in home()


def test_an_upgrade_tells_nothing_of_the_past_but_later_changes_are_told(cast, post, home):
    release(cast.assignment, 7)
    Regrade.objects.create(answer=cast.answer, reason="Why?", points_before=1)
    [file] = Path(migrations.__path__[0]).glob("*_notices_and_practice.py")
    import_module(f"grading.migrations.{file.stem}").watch_quietly(apps, None)
    assert mail_after_a_while() == [] and READY not in home()
    add_mark(cast.answer, 2)
    post()
    assert [email.subject for email in mail_after_a_while()] == [f"Water: {CHANGED}"]


def test_a_class_is_told_in_few_queries_and_a_notice_is_exported_and_erased(cast, post):
    for answer in add_answers(cast.question, ["Heat."] * 30):
        add_mark(answer, 1)
    post(step="release", regrade_days=7)
    with CaptureQueriesContext(connection) as queries:
        a_minute_passes()
    assert Notice.objects.current().count() == 31 and len(queries) < 45
    assert export(cast.student.user)["enrolments"][0]["notice"][0]["news"] == "released"
    erase(cast.admin, cast.student.user)
    assert Notice.objects.count() == 30


def test_a_change_that_is_undone_does_not_take_away_unseen_news(cast, post, home):
    post(step="release", regrade_days=7)
    mail_after_a_while()
    for points in (0, "1.37"):
        add_mark(cast.answer, points)
        post()
        a_minute_passes()
    assert 'id="notices"' in home()
