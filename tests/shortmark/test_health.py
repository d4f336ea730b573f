import resource
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from grading.models import ScoringRequest, Worker
from shortmark import health
from tests.services.processes import until


@pytest.fixture(autouse=True)
def no_remembered_result():
    health.database_saves.cache_clear()
    yield
    health.database_saves.cache_clear()


def test_it_reports_the_age_of_the_oldest_waiting_answer(cast, client):
    Worker.objects.create(name="one", seen_at=timezone.now())
    assert client.get("/health/").json()["status"] == "ok"
    ScoringRequest.objects.update(due_at=timezone.now() - timedelta(hours=1))
    report = client.get("/health/").json()
    assert report.pop("oldest_waiting_seconds") >= 3600
    assert report == {
        "status": "degraded",
        "database": True,
        "broker": True,
        "clock": True,
        "workers": 1,
        "waiting_answers": 1,
    }


def test_a_site_with_no_worker_is_degraded(db, client):
    response = client.get("/health/")
    assert (response.status_code, response.json()["status"]) == (200, "degraded")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process's files.")
def test_it_is_down_for_as_long_as_the_disk_takes_no_writes(empty_site):
    server = empty_site.start("serve", "--no-sample")
    soft, hard = resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE, (4096, hard))
    until(lambda: empty_site.get("/health/").status == 503, "health to notice", pause=0.5)
    assert empty_site.health() == {"status": "down", "database": False, "broker": True}
    resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE, (soft, hard))
    until(lambda: empty_site.health()["status"] == "ok", "the site to recover", pause=0.5)


def test_a_database_that_only_reads_is_down(db, client, caplog):
    is_sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only = {}" if is_sqlite else "SET transaction_read_only = {}"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(switch.format("on"))
        status = client.get("/health/").status_code
        if is_sqlite:
            cursor.execute(switch.format("off"))
        transaction.set_rollback(True)
    assert status == 503 and "The database cannot save" in caplog.text


def test_a_long_write_such_as_an_import_is_no_fault(empty_site):
    empty_site.start("serve", "--no-sample")
    with closing(sqlite3.connect(empty_site.data / "shortmark.sqlite3", timeout=60)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        time.sleep(health.CHECK_SECONDS)  # so that the write is tried afresh
        assert empty_site.health()["database"]
