"""Before release, no reply to a student holds a reference, a mark, a suggestion or another's work."""

import pytest

from courses.models import Answer, Assignment, Reference
from grading.models import Mark, Suggestion
from tests.cast import add_answer, add_mark
from tests.routes import ROUTES, url_of

SECRETS = ["planted reference", "planted comment", "planted classmate", "1.37", "0.8642", "86%"]


def plant(cast):
    Assignment.objects.update(released_at=None, references_shown_at=None)
    Reference.objects.update(text="planted reference")
    if not Answer.objects.filter(submission__enrolment=cast.classmate).update(text="planted classmate"):
        add_answer(cast.question, cast.classmate, "planted classmate")
    add_mark(cast.answer, "1.37", comment="planted comment")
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
