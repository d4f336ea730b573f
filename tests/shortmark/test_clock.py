"""The clock has gone back an hour, so the stored times are an hour ahead of it."""

from datetime import timedelta

import pytest
from celery.beat import Service
from django.db.models import F
from django.utils import timezone

from courses.accounts.mail import mail_reset_link, send_queued_emails
from courses.models import QueuedEmail, User
from grading.models import QuestionScoring, ScoringRequest, Upload, Visit, Worker
from grading.pipeline import jobs
from grading.pipeline.model_loader import ModelLoader
from grading.transfer import actions as imports
from shortmark.celery import app
from tests.people import with_mail

HOUR = timedelta(hours=1)


def run_timers():
    app.loader.import_default_modules()
    assert "shortmark.clock.sweep" in app.conf.beat_schedule
    app.tasks["shortmark.clock.sweep"]()


@pytest.fixture
def status(client):
    Worker.objects.create(name="alive", seen_at=timezone.now())
    return lambda: client.get("/health/").json()["status"]


def test_scoring_goes_on_and_health_is_degraded_until_it_does(cast, status):
    ScoringRequest.objects.update(due_at=F("due_at") + HOUR)
    assert status() == "degraded" and not jobs.claim()
    run_timers()
    assert status() == "ok" and jobs.claim()


def test_a_dead_workers_question_is_taken_over(cast, status):
    while jobs.claim():
        pass
    run_timers()
    assert not jobs.claim()  # a lease of the usual length is left alone
    QuestionScoring.objects.update(leased_until=F("leased_until") + HOUR)
    assert status() == "degraded"
    run_timers()
    assert status() == "ok" and jobs.claim()


def test_a_dead_workers_import_is_taken_over(cast, status):
    fields = {"course": cast.course, "user": cast.instructor.user, "state": Upload.State.READING}
    upload = Upload.objects.create(leased_until=timezone.now() + Upload.LEASE + HOUR, **fields)
    assert status() == "degraded"
    run_timers()
    imports.run(upload.pk)
    assert Upload.objects.get(pk=upload.pk).attempts == 1


def test_mail_goes_out_but_a_refused_letter_keeps_its_long_wait(cast, status, settings, mailoutbox):
    with_mail(settings)
    mail_reset_link(User.objects.create(username="zoe", email="zoe@example.org"))
    QueuedEmail.objects.update(leased_until=timezone.now() + HOUR)
    refused = QueuedEmail.objects.create(
        reset_for=cast.student.user, attempts=7, leased_until=timezone.now() + HOUR
    )
    assert status() == "degraded"
    run_timers()
    send_queued_emails()
    assert [message.to for message in mailoutbox] == [["zoe@example.org"]]
    assert QueuedEmail.objects.get().leased_until == refused.leased_until and status() == "ok"


def test_a_dead_worker_is_not_counted(db, client):
    Worker.objects.create(name="dead", seen_at=timezone.now() + HOUR)
    assert client.get("/health/").json()["workers"] == 0
    ModelLoader().report()
    assert not Worker.objects.filter(name="dead").exists()


def test_a_marker_does_not_hold_an_answer_for_the_extra_hour(cast):
    Visit.objects.all().delete()
    times = dict.fromkeys(["opened_at", "reached_at"], timezone.now() + HOUR)
    Visit.objects.create(question=cast.answer.question, answer=cast.answer, marker=cast.instructor, **times)
    run_timers()
    assert Visit.objects.get().opened_at <= timezone.now()


def test_beat_goes_on_sending_its_tasks(monkeypatch):
    now, sent = timezone.now(), []
    monkeypatch.setattr(app, "now", lambda: now)
    scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler).get_scheduler()
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))
    scheduler.tick()
    now -= HOUR
    for _ in range(20):
        scheduler.tick()
        now += timedelta(seconds=1)
    assert "courses.answering.tasks.sweep" in sent
