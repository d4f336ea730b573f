from datetime import timedelta

from django.utils import timezone

from grading.models import ScoringRequest, Worker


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
        "workers": 1,
        "waiting_answers": 1,
    }


def test_a_site_with_no_worker_is_degraded(db, client):
    response = client.get("/health/")
    assert (response.status_code, response.json()["status"]) == (200, "degraded")
