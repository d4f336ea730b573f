"""A mark reaches only the spellings that its marker saw."""

import pytest

from courses.models import Question
from tests.cast import add_answers, add_mark
from tests.grading.review.marker import add_scored, points_of
from tests.grading.review.test_all_answers import Table


def differs(text):
    return f'<mark class="differs">{text}</mark>'


@pytest.mark.parametrize(
    "texts",
    [("Aa", "aa"), ("Co", "CO"), ("while n > 0:", "while n > 0;"), ("Yes, we eat Sam", "Yes we eat, Sam")],
)
def test_answers_that_differ_in_meaning_share_no_mark(question, ines, texts):
    answers = add_scored(question, *texts)
    assert "equal answer" not in ines.open().text
    ines.press(points="2")
    assert points_of(*answers) == [2, None]
    assert "as for an equal answer" not in ines.text


def test_spaces_and_forms_of_quotes_are_no_other_spelling(question, ines):
    answers = add_scored(question, "it's dry", "it’s  dry")
    assert "Also mark 1 equal answer" in ines.open().text
    assert "differs" not in ines.text
    ines.press(points="2")
    assert points_of(*answers) == [2, 2]


def test_each_spelling_is_shown_with_its_count_and_can_be_left_out(question, ines):
    answers = add_scored(question, "Polish", "polish", "polish", "Polish.")
    assert differs("polish") in ines.open().text
    assert "× 2" in ines.text and f"Polish{differs('.')}" in ines.text
    ines.press(points="2", members=[answers[3].pk])
    assert points_of(*answers) == [2, None, None, 2]
    ines.open(answers[0]).press(points="1")
    assert points_of(*answers) == [1, None, None, 1]


def test_what_a_spelling_lacks_is_marked_and_text_stays_text(question, ines):
    add_scored(question, "<b>it</b> dries.", "<b>it</b> dries")
    assert f"&lt;b&gt;it&lt;/b&gt; dries{differs('.')}" in ines.open().text
    assert "<b>it" not in ines.text


def test_a_spelling_that_arrives_after_the_page_gets_no_mark(question, ines):
    answers = add_scored(question, "it dries", "it dries up", group=1)
    ines.open()
    late = add_scored(question, "It dries", "It dries up", "it dries", "it dries up", group=1)
    ines.press(points="2", members=[one.pk for one in [answers[1], *late]])
    assert points_of(*answers, *late) == [2, 2, None, None, 2, 2]


def test_other_indentation_is_another_spelling_of_code(question, ines):
    Question.objects.update(is_code=True)
    answers = add_scored(question, "if a:\n  b\n  c", "if a:\n  b\nc")
    assert "if a:\n  b\nc" in ines.open().text
    ines.press(points="2", members=[])
    assert points_of(*answers) == [2, None]


def test_references_tell_spellings_apart(question, ines, score):
    question.references.update(text="Polish")
    question.references.create(text="polish", percent=0)
    right, wrong = add_answers(question, ["Polish", "polish"])
    score()
    ines.open(right).accept()
    assert points_of(right, wrong) == [2, None]
    score()
    assert "as for an equal answer" not in ines.open(wrong).text
    ines.accept()
    assert points_of(right, wrong) == [2, 0]


def test_marks_tell_spellings_apart_and_only_a_third_is_in_conflict(question, ines):
    right, wrong, *late = add_scored(question, "Polish", "polish", "Polish", "polish", "POLISH")
    add_mark(right, 2)
    add_mark(wrong, 0)
    assert Table(ines).text.count("Equal answers have different marks") == 1
    assert "as for an equal answer" not in ines.open(late[2]).text
    assert "Give 2, as for an equal answer" in ines.open(late[0]).text
    ines.accept(members=[])
    assert "Give 0, as for an equal answer" in ines.open(late[1]).text


def test_an_offer_from_another_spelling_shows_it(question, ines):
    marked, late = add_scored(question, "Polish", "polish")
    add_mark(marked, 2)
    for text in (ines.open(late).text, Table(ines).text):
        assert differs("Polish") in text.split("The mark on offer was given to:")[1]


def test_each_spelling_has_its_own_row_of_all_answers(question, ines):
    answers = add_scored(question, "Polish", "polish", "Polish")
    table = Table(ines)
    assert differs("Polish") in table.text and differs("polish") in table.text
    table.type(answers[0], points="2").send()
    assert points_of(*answers) == [2, None, 2]
