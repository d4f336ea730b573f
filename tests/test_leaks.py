"""Before release, no reply to a student holds a reference, a mark, a suggestion or another's work."""

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Assignment, Reference
from grading.models import Mark, Regrade, RubricSettings, Suggestion, Trial
from grading.practice.actions import try_answer
from grading.results.actions.release import release
from tests.cast import add_answer, add_item, add_ticked_mark
from tests.routes import ROUTES, url_of

SECRETS = [
    "planted reference",
    "planted comment",
    "planted classmate",
    "planted item",
    "1.37",
    "0.8642",
    "86%",
]


def plant(cast):
    Assignment.objects.update(released_at=None, references_shown_at=None)
    Reference.objects.update(text="planted reference")
    if not Answer.objects.filter(submission__enrolment=cast.classmate).update(text="planted classmate"):
        add_answer(cast.question, cast.classmate, "planted classmate")
    add_ticked_mark(cast.answer, [add_item(cast.question, "planted item", "1.37")], comment="planted comment")
    figures = {"credit": 0.8642, "sts": 0.8642, "method": "adaptive", "revision": 1}
    Suggestion.objects.update_or_create(answer=cast.answer, defaults=figures)


@pytest.mark.parametrize("name", ROUTES)
def test_a_student_is_told_no_secret(name, cast, client_of):
    url = url_of(name, cast)
    plant(cast)
    for method in ("get", "post"):
        reply = getattr(client_of(cast.student), method)(url, follow=True)
        assert [secret for secret in SECRETS if secret.encode() in reply.content] == []
    assert Mark.objects.get(answer=cast.answer).comment == "planted comment"


def test_the_planted_secrets_do_show_to_those_who_may_see_them(cast, client_of):
    plant(cast)
    page = client_of(cast.instructor).get(url_of("answer", cast)).text
    assert "planted comment" in page
    assert "1.37" in page


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if "student" in route.allowed])
def test_a_hidden_rubric_and_notes_for_markers_stay_secret_after_release(name, cast, client_of):
    url = url_of(name, cast)
    items = [add_item(cast.question, f"planted item {points}", points) for points in (1, 0.5, 0, -0.25)]
    add_ticked_mark(cast.answer, items[1:])
    RubricSettings.objects.update_or_create(
        question=cast.question, defaults={"notes": "planted notes", "is_hidden": True}
    )
    Regrade.objects.update_or_create(answer=cast.answer, defaults={"item": items[0], "points_before": 1})
    Assignment.objects.update(released_at=timezone.now(), references_shown_at=timezone.now())
    assert b"planted" not in client_of(cast.student).get(url, follow=True).getvalue()


def test_a_rubric_that_is_not_hidden_shows_after_release_without_the_notes(cast, client_of):
    plant(cast)
    RubricSettings.objects.create(question=cast.question, notes="planted notes")
    release(cast.assignment, 7)
    for name in ("results", "ask_regrade"):
        page = (
            client_of(cast.student)
            .get(reverse(name, args=[(cast.answer if "ask" in name else cast.assignment).pk]))
            .text
        )
        assert "planted item" in page and "planted notes" not in page


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if "student" in route.allowed])
def test_practice_shows_a_student_their_own_check_and_no_other_secret(name, cast, client_of):
    url = url_of(name, cast)
    plant(cast)
    Assignment.objects.update(is_practice=True)
    RubricSettings.objects.update_or_create(question=cast.question, defaults={"is_hidden": True})
    try_answer(cast.question, cast.student.user, "It dries.")
    try_answer(cast.question, cast.classmate.user, "planted classmate")
    Trial.objects.update(method="adaptive", credit=0.8642, mark=0.8642)
    page = client_of(cast.student).get(url, follow=True).getvalue()
    assert [secret for secret in SECRETS if secret.encode() in page] == []
    assert name != "practice" or b"looks close to a full answer" in page
