from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Assignment, Extension, Reference
from grading.models import Mark, MarkKind
from grading.scoring.keys.exact import Accepted, ExactKey
from tests.cast import add_answer, add_mark, add_question
from tests.grading.results.rows import add_scored, release_marked


@pytest.fixture
def step(cast, client_of):
    url = reverse("release", args=[cast.assignment.pk])
    return lambda step, **data: client_of(cast.instructor).post(url, {"step": step, **data}, follow=True).text


@pytest.fixture
def results(cast, client_of):
    return lambda who=cast.student: client_of(who).get(reverse("results", args=[cast.assignment.pk]))


def test_a_student_sees_their_own_mark_only_while_it_is_released(cast, step, results):
    add_mark(cast.answer, 1.25, comment="Name the process.")
    add_mark(add_answer(cast.question, cast.classmate, "Cleo's secret"), 0.75, comment="For Cleo")
    secrets = ["1.25", "Name the process", "evaporates", "Cleo", "0.75"]

    def shown():
        return [secret for secret in secrets if secret in results().text]

    assert shown() == []
    step("release", regrade_days=7)
    assert shown() == secrets[:2] and "Read by a person" in results().text
    step("withdraw")
    step("window", regrade_days=3)  # from a stale tab
    assert shown() == [] and Mark.objects.count() == 2


def test_unmarked_work_is_named_and_never_becomes_zero(cast, step, results):
    add_answer(add_question(cast.assignment, "Blank?", "No."), cast.student, "")
    assert "1 answer is still unmarked" in step("release", regrade_days=0)
    page = results()
    assert [result.points for result in page.context["results"]] == [None, 0]
    assert "Not marked yet" in page.text and "Total" not in page.text
    assert not Mark.objects.exists()


def test_a_student_is_told_when_no_one_read_the_answer(cast, results):
    release_marked(cast, kind=MarkKind.BULK)
    assert "not read by a person" in results().text


def test_references_are_a_separate_step_that_warns_while_any_deadline_is_open(cast, step, results):
    add_mark(cast.answer, 1.25)
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1))
    later = timezone.now() + timedelta(hours=1)
    extension = Extension.objects.create(assignment=cast.assignment, enrolment=cast.classmate, due_at=later)
    assert "Tick the box" in step("show") and "evaporates" not in results().text
    step("show", despite_open="on")
    assert "evaporates" in results().text and "1.25" not in results().text
    assert "evaporates" not in results(cast.classmate).text
    step("hide")
    assert "evaporates" not in results().text
    extension.delete()
    assert "can still answer" not in step("show")
    assert "evaporates" in results(cast.classmate).text


def test_a_reference_made_from_a_classmate_s_answer_is_never_shown(cast, step, results):
    [answer] = add_scored(cast.question, ["A classmate's words"])
    Reference.objects.create(question=cast.question, text=answer.text, source=answer)
    step("show", despite_open="on")
    assert "evaporates" in results().text and "classmate" not in results().text


def test_an_assignment_that_never_opened_shows_no_question(cast, step, results):
    Assignment.objects.update(opens_at=None)
    assert results(cast.classmate).status_code == 404
    step("release", regrade_days=7)
    assert (
        "handed in nothing" in results(cast.classmate).text and "puddle" not in results(cast.classmate).text
    )


def test_a_bad_window_releases_nothing(cast, step):
    assert "errorlist" in step("release", regrade_days="-1")
    assert not Assignment.objects.get().released_at


@pytest.mark.parametrize("pass_percent", [None, 50])
def test_unmarked_answers_are_counted_with_or_without_a_pass_mark(cast, client_of, pass_percent):
    Assignment.objects.update(pass_percent=pass_percent)
    page = client_of(cast.instructor).get(reverse("release", args=[cast.assignment.pk]))
    assert page.context["unmarked"] == {cast.question: 1} and "1 answer is still unmarked" in page.text


def test_release_leads_to_the_spellings_that_an_exact_key_missed(cast, client_of):
    client, url = client_of(cast.instructor), reverse("release", args=[cast.assignment.pk])
    link = reverse("insights", args=[cast.question.pk]) + "#unmatched"
    assert link not in client.get(url).text
    cast.assignment.questions.update(kind="exact", key=ExactKey([Accepted("evaporation", 1)]).to_json())
    assert link in client.get(url).text
