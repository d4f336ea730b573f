from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from courses.models import Answer, Enrolment
from grading.models import Mark, Upload, UploadFile
from grading.transfer import actions, tasks
from shortmark.celery import app
from tests.courses.formats.samples import ANSWER_ROWS


@pytest.fixture
def queued(preview, monkeypatch):
    monkeypatch.setattr(actions, "AT_ONCE", 1)
    return preview(ANSWER_ROWS).confirm()


@pytest.fixture
def sweep(monkeypatch):
    """Runs the sweep, and then the tasks that it sends."""
    monkeypatch.setattr(actions, "wake", lambda task, *args: app.tasks[task](*args))
    return tasks.sweep


def test_a_large_import_waits_for_a_worker_and_shows_progress(queued):
    assert "Waiting for a worker" in queued.text and Answer.objects.count() == 1
    for _delivery in range(2):
        tasks.import_upload(Upload.objects.get().pk)
    assert Answer.objects.count() == 5
    assert queued.client.get(queued.url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_failure_at_the_last_step_leaves_nothing_and_can_be_tried_again(queued, monkeypatch):
    people = Enrolment.objects.count()
    with monkeypatch.context() as broken:
        broken.setattr("grading.transfer.writing.request_scoring", None)
        tasks.import_upload(Upload.objects.get().pk)
    assert (Enrolment.objects.count(), Answer.objects.count(), Mark.objects.count()) == (people, 1, 0)
    queued.response = queued.client.get(queued.url)
    assert "nothing was saved" in queued.text
    queued.confirm()
    tasks.import_upload(Upload.objects.get().pk)
    assert Mark.objects.count() == 3


@pytest.mark.parametrize(
    ("lease", "attempts", "state"), [(1, 1, "saving"), (-1, 1, "done"), (-1, Upload.MAX_ATTEMPTS, "failed")]
)
def test_the_sweep_takes_over_from_a_dead_worker(queued, sweep, lease, attempts, state):
    Upload.objects.update(
        state="saving", attempts=attempts, leased_until=timezone.now() + timedelta(minutes=lease)
    )
    sweep()
    assert Upload.objects.get().state == state


def test_a_file_that_no_one_confirms_is_deleted_after_a_day(preview, sweep):
    preview(ANSWER_ROWS)
    sweep()
    assert UploadFile.objects.exists()
    Upload.objects.update(created_at=timezone.now() - timedelta(hours=25))
    sweep()
    assert not UploadFile.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_with_the_same_file_import_it_once(preview, monkeypatch):
    monkeypatch.setattr(actions, "AT_ONCE", 1)
    monkeypatch.setattr("courses.queue.publish", lambda *args: None)
    for page in [preview(ANSWER_ROWS), preview(ANSWER_ROWS)]:
        page.confirm()

    def work(upload):
        tasks.import_upload(upload.pk)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, list(Upload.objects.all()) * 2))
    assert (Answer.objects.count(), Upload.objects.filter(state="done").count()) == (5, 2)
