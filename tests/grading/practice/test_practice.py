from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.assignments.actions.copies import copy_course
from courses.assignments.actions.revisions import revise
from courses.models import Answer, Assignment, Submission
from grading.administration.personal_data import erase, export
from grading.models import Priority, RubricSettings, ScoringRequest, StoredFeatures, Trial
from grading.practice.actions import MOST_TRIES, try_answer
from grading.results.actions.release import release
from tests.cast import add_item, add_mark, enrol
from tests.courses.answering.quiz import add_quiz


@pytest.fixture
def change(cast, client_of):
    url = reverse("change_practice", args=[cast.assignment.pk])
    return lambda step: client_of(cast.instructor).post(url, {"step": step}, follow=True).text


@pytest.fixture
def practise(cast, client_of):
    """practise(question, text) tries that text. Without one, it reads the page."""
    client = client_of(cast.student)

    def visit(question, text=None):
        url = reverse("practice", args=[question.assignment_id], query={"question": question.pk})
        if text is None:
            return client.get(url).text
        return client.post(url, {f"text-{question.pk}": text}, follow=True).text

    return visit


@pytest.fixture
def question(cast, change):
    Submission.objects.all().delete()
    ScoringRequest.objects.all().delete()
    change("on")
    return cast.question


def test_a_key_gives_its_verdict_at_once_and_stays_secret_until_it_is_shown(cast, question, practise, change):
    quiz = add_quiz(cast.assignment)
    page = practise(quiz.exact, "DNS")
    assert "Not right" in page and "Automatic check" in page and "ARP" not in page
    assert "<strong>Right" in practise(quiz.one, "[k3] **Paris**")
    assert "Partly right" in practise(quiz.several, "[q2] Neon")
    assert "cannot judge" in practise(quiz.number, "a while")
    assert not ScoringRequest.objects.exists()
    change("show")
    assert "ARP" in practise(quiz.exact)
    assert "evaporates" not in practise(question)  # not tried yet


def test_a_written_try_waits_behind_real_work_and_shows_the_ticks(cast, question, practise, score):
    add_item(question, "The water evaporates into the air", 2)
    assert "the check is not running now" in practise(question, "The water evaporates into the air.")
    assert set(ScoringRequest.objects.values_list("priority", flat=True)) == {Priority.IDLE}
    for number in range(6):
        try_answer(question, enrol(cast.course, f"pupil{number}").user, f"Classmate {number} says it sinks.")
    score()
    assert not Trial.objects.filter(method="").exists()
    page = practise(question)
    assert ">Found<" in page and "Classmate" not in page

    RubricSettings.objects.create(question=question, is_hidden=True)
    Trial.objects.update(text="Vapour.", risk=0.9)
    page = practise(question)
    assert "looks close to a full answer" in page and "only as a hint" in page and "evaporates" not in page
    Trial.objects.update(flags="negation")
    assert "cannot judge" in practise(question)
    revise([question.pk])
    assert "The question has changed" in practise(question) and not Trial.objects.filter(method="").exists()

    assert export(cast.student.user)["account"]["trial"][0]["text"] == "Vapour."
    erase(cast.admin, cast.student.user)
    assert Trial.objects.count() == 6 and not StoredFeatures.objects.exists()


def test_tries_are_limited_and_a_refused_one_keeps_its_text(question, practise):
    practise(question, "One.")
    Trial.objects.update(tries=MOST_TRIES)
    page = practise(question, "One more.")
    assert "Please come back later" in page and "One more." in page
    Trial.objects.update(counted_since=timezone.now() - timedelta(minutes=61))
    practise(question, "Later.")
    assert "Give an answer first" in practise(question, " ")
    Assignment.objects.update(closed_at=timezone.now() - timedelta(hours=1))
    assert "not open" in practise(question, "Too late.")
    assert Trial.objects.values_list("text", "tries").get() == ("Later.", 1)


def test_practice_is_never_owed_or_unmarked(cast, question, practise, client_of):
    practise(question, "It dries.")
    student = client_of(cast.student)
    page = student.get(reverse("home")).text
    assert "Nothing is due" in page and "Practise" in page
    for name in ("answer_assignment", "results"):
        assert student.get(reverse(name, args=[cast.assignment.pk])).url.endswith("/practice/")
    assert student.post(reverse("save_answers", args=[cast.assignment.pk])).status_code == 404
    instructor = client_of(cast.instructor)
    assert "Nothing is waiting" in instructor.get(reverse("home")).text
    for name in ("assignment", "submissions", "release"):
        page = instructor.get(reverse(name, args=[cast.assignment.pk]), follow=True).text
        assert "only a rough hint" in page and "Students who tried it: 1" in page


def test_practice_that_was_tried_stays_practice_also_next_term(cast, question, practise, change):
    practise(question, "It dries.")
    assert "Make a copy instead" in change("off")
    assert copy_course(cast.course, "Science", "", cast.instructor).assignments.get().is_practice
    assert Trial.objects.count() == 1


def test_a_practice_copy_gives_nothing_away_before_the_release_and_then_learns(cast, change, practise, score):
    add_mark(cast.answer, 0, cast.instructor.user, comment="planted comment")
    assert "Make a copy instead" in change("on")
    assert "Students cannot see this question" in change("copy")
    Assignment.objects.update(opens_at=cast.assignment.opens_at)
    question = Assignment.objects.get(is_practice=True).questions.get()
    assert "puddle" not in practise(question, cast.answer.text)
    release(cast.assignment, 0)
    assert "puddle" not in practise(question, cast.answer.text)  # a classmate can still answer
    assert not Trial.objects.exists()

    Assignment.objects.filter(is_practice=False).update(closed_at=timezone.now() - timedelta(hours=1))
    practise(question, cast.answer.text)
    score()
    page = practise(question)
    assert "does not look like the expected answer" in page and "planted" not in page
    assert Answer.objects.get() == cast.answer


def test_the_preview_is_the_practice_page(cast, question, client_of):
    Assignment.objects.update(opens_at=None, instructions="Take your time.")
    add_quiz(cast.assignment)
    client = client_of(cast.instructor)
    page = client.get(reverse("preview_assignment", args=[cast.assignment.pk]), follow=True).text
    assert all(text in page for text in ("Check my answer", "Take your time.", question.text))
    assert "Hand in" not in page
    for each in cast.assignment.questions.all():
        url = reverse("preview_practice", args=[cast.assignment.pk], query={"question": each.pk})
        assert each.text in client.get(url).text
