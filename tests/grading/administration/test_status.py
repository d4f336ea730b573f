import pytest
from django.urls import reverse
from django.utils import timezone

from grading.models import Mark, ScoringRequest, StoredFeatures, Suggestion, Worker
from tests.cast import add_mark


def status(as_admin):
    return as_admin.client.get(reverse("admin_status"))


def test_waiting_work_with_no_worker_is_plain_to_see(as_admin):
    page = status(as_admin)
    assert page.context["backlog"].answers == 1
    assert "No worker is running." in page.text


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        ({"encoder": "a model"}, "Encoder ready"),
        ({"percent_downloaded": 40}, 'value="40"'),
        ({"problem": "No room"}, "No room"),
    ],
)
def test_each_worker_tells_of_its_encoder(as_admin, state, shown):
    Worker.objects.create(name="worker-1", seen_at=timezone.now(), **state)
    assert shown in status(as_admin).text


def test_failed_work_is_retried_without_showing_an_answer_or_touching_a_mark(cast, as_admin):
    add_mark(cast.answer, 1)
    Suggestion.objects.create(answer=cast.answer, revision=1, key="k", method="adaptive", credit=None)
    StoredFeatures.objects.create(question=cast.question, digest="d", data=None)
    ScoringRequest.objects.all().delete()
    page = status(as_admin)
    assert page.context["failed_questions"] == [(cast.question, 1)]
    assert cast.answer.text not in page.text
    as_admin("admin_retry")
    assert ScoringRequest.objects.filter(question=cast.question).exists()
    assert not StoredFeatures.objects.exists()
    assert Mark.objects.get().points == 1
