import pytest
from django.utils import timezone

from courses.models import Answer, Draft, LateText
from grading.models import Mark, ScoringRequest, Suggestion
from tests.cast import add_mark, add_question
from tests.courses.answering.tabs import change, texts


def test_handing_in_gives_a_receipt_and_leaves_scoring_to_a_worker(cast, tab):
    ScoringRequest.objects.all().delete()
    receipt = tab.submit("It evaporates.", hand_in="").text
    answer = Answer.objects.get(submission__enrolment=cast.classmate)
    assert "It evaporates.</blockquote>" in receipt
    assert answer.handed_in_at.isoformat(timespec="seconds") in receipt
    assert ScoringRequest.objects.get().question == cast.question
    assert not Suggestion.objects.exists()


def test_a_question_left_out_or_left_blank_is_a_blank_answer(cast, tab):
    add_question(cast.assignment, "And ice?", "It melts.")
    tab.save(" \r\n ", hand_in="blank")
    assert texts(Answer, cast.classmate) == ["", ""]


def test_a_wholly_blank_hand_in_waits_for_confirmation(cast, tab, new_tab):
    other = add_question(cast.assignment, "And ice?", "It melts.")
    assert tab.hand_in({cast.question: " ", other: ""})["blank"]
    assert not texts(Answer, cast.classmate)
    new_tab().save({other: "It melts."})
    assert tab.hand_in({cast.question: ""})["handed_in"]


def test_a_blank_revision_waits_for_confirmation(cast, new_tab):
    assert new_tab(cast.student).hand_in("")["blank"]
    assert texts(Answer, cast.student) == [cast.answer.text]


def test_the_receipt_links_to_shown_references_once_the_student_may_read_them(cast, tab):
    change(cast.assignment, references_shown_at=timezone.now())
    assert "See the reference answers" not in tab.visit("receipt").text
    assert "See the reference answers" in tab.submit("mine", hand_in="").text
    assert "The water evaporates into the air." in tab.visit("results").text


def test_only_a_changed_answer_becomes_a_new_version_and_needs_a_mark_again(cast, tab):
    other = add_question(cast.assignment, "And ice?", "It melts.")
    tab.hand_in({cast.question: "It sinks.", other: "It melts."})
    answers = Answer.objects.filter(submission__enrolment=cast.classmate)
    for answer in answers.all():
        add_mark(answer, 1)
    tab.hand_in({cast.question: "It rises.", other: "It melts.\r\n"})
    assert set(answers.values_list("text", "version", "is_current", "mark__points")) == {
        ("It sinks.", 1, False, 1),
        ("It rises.", 2, True, None),
        ("It melts.", 1, True, 1),
    }
    assert Mark.objects.count() == 2


def test_handing_in_twice_keeps_the_first_time(cast, new_tab):
    first = cast.submission.handed_in_at
    assert new_tab(cast.student).hand_in(cast.answer.text)["handed_in"]
    cast.submission.refresh_from_db()
    assert cast.submission.handed_in_at == first
    assert texts(Answer, cast.student) == [cast.answer.text]


@pytest.mark.parametrize(
    "setting",
    [{"allow_revision": False}, {"released_at": timezone.now()}, {"references_shown_at": timezone.now()}],
)
def test_a_final_hand_in_cannot_be_revised_but_a_first_one_is_taken(cast, new_tab, setting):
    change(cast.assignment, **setting)
    revising = new_tab(cast.student)
    assert "<textarea" not in revising.visit().text
    assert revising.hand_in("Second thoughts")["late"]
    assert texts(Answer, cast.student) == [cast.answer.text]
    assert texts(LateText, cast.student) == ["Second thoughts"]
    assert new_tab(cast.classmate).hand_in("First thoughts")["handed_in"]


@pytest.mark.parametrize(
    ("text", "fits"), [("one two\nthree", True), ("a b c d", False), ("水が蒸発", False)]
)
def test_an_answer_over_the_word_limit_is_saved_but_not_handed_in(cast, tab, text, fits):
    change(cast.question, word_limit=3)
    page = tab.submit(text, hand_in="").text
    assert ("Words: 4 of 3" not in page) == fits
    assert texts(Draft, cast.classmate) == [text]
    assert texts(Answer, cast.classmate) == [text] * fits


def test_a_student_sees_no_reference_and_no_other_students_text(cast, tab):
    tab.hand_in("mine")
    pages = tab.visit().text + tab.visit("receipt").text
    assert "evaporates" not in pages
    assert cast.answer.text not in pages


def test_queries_do_not_grow_with_the_questions(cast, tab, django_assert_max_num_queries):
    sheet = {add_question(cast.assignment, "Why?", "Because."): "text" for _ in range(10)}
    tab.save(sheet)
    with django_assert_max_num_queries(20):
        assert tab.hand_in(sheet)["handed_in"]
