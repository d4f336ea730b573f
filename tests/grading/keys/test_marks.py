"""The marks that an answer key gives, and the pages that show them."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from courses.models import Question
from grading.marks.unread import count_unread
from grading.marks.writer import undo
from grading.models import Mark, Regrade, ScoringRequest, Suggestion
from grading.pipeline.status import backlog
from grading.pipeline.work import look_for_work
from grading.scoring.keys import ChoiceKey, Option
from tests.cast import add_answer, add_answers, add_mark
from tests.courses.answering.tabs import Tab
from tests.courses.resubmission.pages import browser_of, forms_in
from tests.grading.keys.quiz import (
    CAPITAL,
    DELAY,
    PROTOCOL,
    add_key_question,
    answered,
    points_of,
    release,
    work,
)

PRIMES = ChoiceKey([Option("a", "2", 0.5), Option("b", "3", 0.5), Option("c", "4", -0.5)], several=True)


def read(client, name, *args):
    response = client.get(reverse(name, args=args), follow=True)
    assert response.status_code == 200
    return " ".join(BeautifulSoup(response.text, "html.parser").main.get_text(" ").split())


def test_answers_wait_in_the_database_until_a_worker_marks_them(cast):
    question, _ = answered(cast, DELAY, ["1.2 ms"])
    answers = add_answers(question, ["1200 microseconds", "12 ms", "1.2", "no idea", ""])
    assert points_of(answers) == [None] * 5 and backlog().answers == 4
    work()
    assert points_of(answers) == [2, 0, 1, None, None]
    assert not (ScoringRequest.objects.exists() or Suggestion.objects.exists() or look_for_work())


def test_a_hand_in_and_its_revision_are_marked_afterwards(cast, client_of):
    question, _ = answered(cast, PROTOCOL, [])
    tab = Tab(client_of(cast.classmate), cast.classmate, question)
    tab.hand_in("DNS")
    assert not Mark.objects.exists()
    work()
    tab.hand_in("ARP")
    work()
    assert points_of(question.answers.order_by("version")) == [0, 2]


def test_a_comment_in_review_leaves_the_mark_to_the_key(cast):
    _, [answer] = answered(cast, PROTOCOL, ["DNS"])
    client = browser_of(cast.instructor)
    forms = forms_in(client.get(reverse("answer", args=[answer.pk])))
    [form] = [form for form in forms if form.element.get("id") == "mark"]
    client.post(*form.request(comment="That finds names."))
    client.post(*forms_in(client.get(reverse("insights", args=[answer.question_id])))[0].request())
    mark = Mark.objects.get()
    assert (mark.points, mark.kind, mark.comment) == (2, "key", "That finds names.")


def test_key_marks_are_not_judged_unread_or_estimated(cast, client_of):
    answered(cast, PROTOCOL, ["arp", "DNS"])
    assert not Mark.objects.judged().exists() and count_unread(cast.assignment) == {}
    page = client_of(cast.instructor).get(reverse("finish_assignment", args=[cast.assignment.pk]))
    assert page.context["outlook"].class_size == 0
    assert "Release marks" in page.text


def test_what_a_key_cannot_read_goes_to_review_with_the_key_in_view(cast, client_of):
    question, _ = answered(cast, DELAY, ["1.2 ms", "a little over one"])
    client = client_of(cast.instructor)
    finish = read(client, "finish_assignment", cast.assignment.pk)
    assert "1 answer of this assignment has no mark yet" in finish and "Release marks" not in finish
    review = read(client, "review", question.pk)
    assert "a little over one" in review and "1.2 ± 0.05 ms" in review
    assert "eference" not in review and "Not scored yet" not in review


def test_a_mark_by_hand_stays_and_undoing_it_brings_back_the_keys(cast):
    _, answers = answered(cast, PROTOCOL, ["DNS"])
    mark = add_mark(answers[0], 1, cast.instructor.user)
    work()
    assert points_of(answers) == [1]
    undo(mark.decision, cast.instructor.user)
    work()
    assert (points_of(answers), Mark.objects.get().kind) == ([0], "key")


def test_one_click_accepts_a_spelling_for_all_who_wrote_it(cast, client_of):
    question, answers = answered(
        cast, PROTOCOL, ["DNS", "Arp protocol", "ARP protocol.", "arp protocol", "ARP"]
    )
    assert "Accept " not in read(client_of(cast.assistant), "insights", question.pk).replace("Accepting", "")
    client = browser_of(cast.instructor)
    assert "Arp protocol × 3 Accept DNS × 1" in read(client, "insights", question.pk)
    commonest = forms_in(client.get(reverse("insights", args=[question.pk])))[0]
    assert "3 marks changed" in client.post(*commonest.request(), follow=True).text
    later = add_answers(question, ["ARP PROTOCOL"])
    work()
    assert points_of(answers + later) == [0, 2, 2, 2, 2, 2]


def test_insights_count_options_and_values(cast, client_of):
    choice, _ = answered(cast, PRIMES, [PRIMES.answer_text(ids) for ids in ("ab", "a", "ac")])
    number = add_key_question(cast.assignment, DELAY)
    add_answers(number, ["1.2 ms", "1.2 ms", "12 ms"])
    work()
    client = client_of(cast.assistant)
    assert "2 Right × 3 3 Right × 1 4 × 1" in read(client, "insights", choice.pk)
    assert "1.2 ms 2 / 2 × 2 12 ms 0 / 2 × 1" in read(client, "insights", number.pk)


def test_trying_answers_gives_points_and_reasons(cast, client_of):
    url = reverse("try_question", args=[add_key_question(cast.assignment, DELAY).pk])
    trials = client_of(cast.instructor).post(url, {"text": "0.0012 s\r\n\r\n1.2\r\nsoon"}).context["trials"]
    assert trials == [
        ("0.0012 s", 2, []),
        ("1.2", 1, ["Read as 1.2.", "The unit is missing."]),
        (
            "soon",
            None,
            ["This cannot be read as one number.", "The answer key cannot mark this. A person must."],
        ),
    ]


@pytest.mark.parametrize(
    ("key", "text", "reason", "right"),
    [
        (CAPITAL, CAPITAL.answer_text(["zq2"]), "This is not the right option.", "Paris"),
        (PRIMES, PRIMES.answer_text("ac"), "are chosen. At least one chosen option is wrong.", "Right 3"),
        (DELAY, "12 ms", "Read as 12 ms. This is not the right value.", "1.2 ± 0.05 ms"),
        (PROTOCOL, "DNS", "This is not one of the accepted answers.", "ARP"),
    ],
)
def test_a_student_reads_why_at_the_release_and_the_key_only_once_it_is_shown(
    cast, client_of, key, text, reason, right
):
    question, _ = answered(cast, key, [])
    add_answer(question, cast.student, text)
    work()
    client = client_of(cast.student)
    assert reason not in read(client, "results", cast.assignment.pk)
    release(cast.assignment)
    page = read(client, "results", cast.assignment.pk)
    assert reason in page and "Marked by the answer key" in page and right not in page
    release(cast.assignment, references_shown_at=timezone.now())
    assert right in read(client, "results", cast.assignment.pk)


@pytest.mark.parametrize(("outcome", "shown"), [("void", "Void"), ("full", "2 / 2")])
def test_void_and_full_credit_hide_the_keys_mark(cast, client_of, outcome, shown):
    question, _ = answered(cast, PROTOCOL, [])
    add_answer(question, cast.student, "DNS")
    work()
    Question.objects.update(outcome=outcome)
    release(cast.assignment)
    page = read(client_of(cast.student), "results", cast.assignment.pk)
    assert shown in page and "accepted answers" not in page and "answer key" not in page


def asked_for_regrade(cast, key, text):
    question, _ = answered(cast, key, [])
    answer = add_answer(question, cast.student, text)
    work()
    release(cast.assignment, regrades_until=timezone.now() + timedelta(days=1))
    student = browser_of(cast.student)
    [form] = forms_in(student.get(reverse("ask_regrade", args=[answer.pk])))
    student.post(*form.request(reason="Please look."))
    return answer, Regrade.objects.get()


@pytest.mark.parametrize(("button", "typed", "kind", "after"), [(1, "0", "key", 2), (0, "1", "typed", 1)])
def test_a_corrected_key_reaches_a_declined_regrade_but_not_an_upheld_one(cast, button, typed, kind, after):
    answer, regrade = asked_for_regrade(cast, PROTOCOL, "NDP")
    client = browser_of(cast.instructor)
    [form] = forms_in(client.get(reverse("regrade", args=[cast.assignment.pk, regrade.pk])))
    assert client.post(*form.request(form.buttons[button], points=typed, reply="So.")).status_code == 302
    assert Mark.objects.get().kind == kind
    [form] = forms_in(client.get(reverse("insights", args=[answer.question_id])))
    client.post(*form.request())
    assert points_of([answer]) == [after]


def test_no_page_shows_the_id_of_an_option(cast, client_of):
    answer, regrade = asked_for_regrade(cast, CAPITAL, CAPITAL.answer_text(["zq2"]))
    question, assignment = answer.question_id, cast.assignment.pk
    pages = [("answer", answer.pk), ("answers", question), ("insights", question), ("questions", assignment)]
    pages += [("submission", answer.submission_id), ("regrade", assignment, regrade.pk)]
    texts = [read(client_of(cast.instructor), *page) for page in pages]
    texts += [read(client_of(cast.student), name, assignment) for name in ("results", "answer_assignment")]
    assert [text for text in texts if "zq2" in text or "Lyon" not in text] == []


def test_a_line_that_names_no_option_stays_plain_text(cast, client_of):
    _, [answer] = answered(cast, CAPITAL, ["[zz] [click](https://example.org)"])
    page = client_of(cast.instructor).get(reverse("answer", args=[answer.pk]))
    assert ">[click](https://example.org)<" in page.text


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1,200", "This may be 1200 ms or 1.2 ms."),
        ("1.2 kg", "The unit “kg” does not fit the answer key."),
        ("1 or 2", "This cannot be read as one number."),
    ],
)
def test_review_says_why_a_number_needs_a_person_and_insights_knows_when_it_had_one(
    cast, client_of, text, doubt
):
    question, [answer, _] = answered(cast, DELAY, [text, "1.2 ms"])
    client = client_of(cast.instructor)
    assert doubt in read(client, "review", question.pk)
    assert "Needs a person" in read(client, "insights", question.pk)
    add_mark(answer, 2, cast.instructor.user)
    assert f"{text} Marked by a person" in read(client, "insights", question.pk)
