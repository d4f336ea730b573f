"""Each part of a production site fails in turn, while students save and markers mark."""

import signal

import pytest
from redis import Redis

from tests.services.evening import Evening
from tests.services.processes import until
from tests.services.site import FAULTY, Site


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgresql, redis, models):
    with Site.in_production(tmp_path_factory.mktemp("faults"), postgresql, redis, **FAULTY) as site:
        site.workers = [site.start("worker", "--processes=1") for _ in range(2)]
        site.start("beat")
        site.web = site.start("web", "--processes=2")
        until(lambda: site.health()["workers"] == 2, "both workers")
        yield site


@pytest.fixture(autouse=True)
def nothing_leaks(site):
    yield
    assert "(seat " not in site.logs and "Poison" not in site.logs
    assert "Outside contact" not in site.logs


def test_a_worker_is_killed_mid_task(site):
    note = site.folder / "stalled"
    with Evening(site) as evening:
        evening.planted.append("Stall until this worker is killed.")
        pid = int(until(lambda: note.exists() and note.read_text(), "a worker to reach that answer"))
        [victim] = [worker for worker in site.workers if worker.running.pid == pid]
        victim.kill()
        evening.goes_on()
    try:
        assert evening.settled()["failed"] == []  # by the other worker alone
    finally:
        victim.start()
    assert not evening.ledger.errors


def test_the_web_server_is_killed(site):
    with Evening(site) as evening:
        site.web.kill()
        until(lambda: evening.ledger.errors, "someone to notice")
        site.web.start()
        evening.goes_on()
    assert evening.settled()["failed"] == []


def test_handing_in_works_while_redis_hangs_is_down_or_is_flushed(site, redis):
    with Evening(site) as evening:
        redis.send(signal.SIGSTOP)
        try:
            evening.goes_on()
            until(lambda: not site.health()["broker"], "the health check to miss the broker")
            redis.kill()
            evening.goes_on()
            report = site.health()
        finally:
            redis.kill()
            redis.start()
        assert (report["status"], report["database"], report["broker"]) == ("degraded", True, False)
        assert report["waiting_answers"] > 0 and report["oldest_waiting_seconds"] > 0
        until(lambda: site.health()["broker"], "the health check to find the broker")
        with Redis.from_url(redis.url) as client:
            evening.goes_on(meanwhile=client.flushall)
    assert evening.settled()["failed"] == []
    assert not evening.ledger.errors
    assert site.health()["status"] == "ok"


def test_postgresql_crashes_and_restarts(site, postgresql):
    with Evening(site) as evening:
        postgresql.kill()
        try:
            until(lambda: evening.ledger.errors, "someone to notice")
            response = site.get("/health/")
        finally:
            postgresql.start()
        evening.goes_on()
    assert response.status == 503 and '"database": false' in response.text
    assert evening.settled()["failed"] == []


def test_every_task_is_delivered_twice(site):
    (site.folder / "twice").touch()
    try:
        with Evening(site) as evening:
            evening.goes_on()
        assignment, ledger = evening.plan["assignment"], evening.ledger
        site.call("pass_deadline", assignment)
        ledger.answers |= ledger.drafts  # which beat now has handed in
        until(lambda: not ledger.missing_from(site.call("work_of", assignment)), "the drafts", pause=2)
        assert evening.settled()["failed"] == []
    finally:
        (site.folder / "twice").unlink()
    assert (site.folder / "sent twice").exists() and not ledger.errors


def test_an_answer_that_makes_the_scorer_raise_needs_review_and_costs_the_others_nothing(site):
    evening = Evening(site)
    with evening:
        evening.planted.append("Poison for the scorer.")
        evening.goes_on()
    [(answer, text)] = evening.settled()["failed"]
    assert text == "Poison for the scorer."
    page = site.get(f"/answers/{answer}/", Cookie=f"sessionid={evening.plan['markers'][0]['session']}")
    assert "needs review" in page.text.lower()
    assert "RuntimeError" in site.logs


def test_a_backup_made_in_use_is_consistent(site, tmp_path):
    with Evening(site) as evening:
        before = evening.ledger.copy()
        site.run("backup", tmp_path / "live.zip")
        evening.goes_on()
    assert not evening.ledger.errors
    with Site(tmp_path) as restored:
        restored.run("restore", "live.zip")  # which fails on a row that points to a missing one
        assert before.missing_from(restored.call("work_of", evening.plan["assignment"])) == []
