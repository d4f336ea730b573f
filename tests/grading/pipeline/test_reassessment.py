"""Changed suggestions only waits: the action that outdates a mark asks for its reassessment."""

import pytest
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from courses.people.actions.enrolments import drop, restore
from courses.submissions.actions import excuse
from grading.models import MarkKind, Reassessment, ScoringRequest
from tests.cast import add_mark


@pytest.fixture
def outdated(cast):
    add_mark(cast.answer, 1, kind=MarkKind.ACCEPTED)
    revise([cast.question.pk])


def test_opening_a_page_requests_and_wakes_nothing(cast, outdated, client_of, monkeypatch):
    client, woken = client_of(cast.instructor), []
    ScoringRequest.objects.all().delete()
    monkeypatch.setattr("courses.queue.transaction.on_commit", lambda send, **options: woken.append(send))
    for page in ("review", "accept_again", "try_question"):
        assert client.get(reverse(page, args=[cast.question.pk])).status_code == 200
    assert not woken and not ScoringRequest.objects.exists()


def test_a_student_who_comes_back_is_reassessed(cast, outdated, score):
    drop(cast.student)
    score()
    assert not Reassessment.objects.exists()
    restore(cast.student)
    score()
    assert Reassessment.objects.get().credit > 0


def test_work_that_is_no_longer_excused_is_reassessed(cast, outdated, score):
    excuse(cast.assignment, cast.student, True)
    score()
    assert not Reassessment.objects.exists()
    excuse(cast.assignment, cast.student, False)
    score()
    assert Reassessment.objects.get().credit > 0
