"""Each kind's control, as a browser without JavaScript uses it."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from courses.answering import tasks
from courses.answering.forms import edition_of
from courses.models import Answer, Draft, LateText
from grading.scoring.keys import Accepted, ChoiceKey, ExactKey, NumberKey, Value
from tests.cast import enrol
from tests.courses.answering.quiz import CITIES, GASES, add_quiz
from tests.courses.answering.tabs import ago, change, texts
from tests.courses.resubmission.pages import fill, open_page


@pytest.fixture
def quiz(cast):
    return add_quiz(cast.assignment)


def section(page, question):
    return BeautifulSoup(page.text, "html.parser").select("main section")[question.position - 1]


def labels(page, question, which="input"):
    return [each.text.strip() for each in section(page, question).select(f"label:has({which})")]


def values(page, question, *wanted):
    options = section(page, question).select("label")
    return ["", *(each.input["value"] for each in options if each.text.strip() in wanted)]


def press(tab, page, button, answers=None):
    typed = {f"text-{question.pk}": value for question, value in (answers or {}).items()}
    return tab.client.post(*fill(page, button, **typed), follow=True)


def test_every_kind_is_saved_shown_again_and_handed_in(cast, quiz, tab):
    page, code = tab.visit(), "\n    while n:\n\tn  -= 1"
    answers = {
        quiz.one: values(page, quiz.one, "Paris"),
        quiz.several: values(page, quiz.several, "Neon", "Argon"),
        quiz.number: "1,200 µs",
        quiz.exact: '"arp"',
        quiz.code: code,
    }
    page = press(tab, page, "Save", answers)
    assert labels(page, quiz.several, "[checked]") == ["Neon", "Argon"]
    assert "Read as \u20681200 " in section(page, quiz.number).text
    receipt = press(tab, page, "Hand in")
    stored = ["", "[k3] **Paris**", "[d4] Argon\n[q2] Neon", "1,200 µs", '"arp"', code]
    assert texts(Answer, cast.classmate) == stored
    assert section(receipt, quiz.one).select_one("blockquote strong").text == "Paris"
    assert section(receipt, quiz.code).select_one("blockquote.code").text == code
    assert "[k3]" not in receipt.text


def test_a_choice_can_be_taken_back(cast, quiz, tab):
    page = tab.visit()
    chosen = {quiz.one: values(page, quiz.one, "Lyon"), quiz.several: values(page, quiz.several, "Iron")}
    page = press(tab, press(tab, page, "Save", chosen), "Clear my choice", {quiz.several: [""]})
    assert labels(page, quiz.one, "[checked]") == []
    assert set(texts(Draft, cast.classmate)) == {""}


def test_each_student_keeps_an_order_of_their_own(cast, quiz, new_tab):
    tabs = [new_tab(enrol(cast.course, f"pupil{n}")) for n in range(8)]
    orders = [labels(tab.visit(), quiz.one) for tab in tabs]
    assert orders == [labels(tab.visit(), quiz.one) for tab in tabs]
    assert len(set(map(tuple, orders))) > 1
    assert labels(tabs[0].visit(), quiz.several) == ["Neon", "Argon", "Iron"]


def test_two_windows_show_both_choices(cast, quiz, tab, new_tab):
    page = tab.visit()
    new_tab().save({quiz.one: "[b7] Lyon"})
    page = press(tab, page, "Save", {quiz.one: values(page, quiz.one, "Nice")})
    assert labels(page, quiz.one, "[checked]") == ["Nice"]
    assert section(page, quiz.one).blockquote.text.strip() == "Lyon"
    assert labels(press(tab, page, "Use that choice"), quiz.one, "[checked]") == ["Lyon"]


def test_a_saved_choice_is_collected_and_a_late_one_is_kept_aside(cast, quiz, tab, instructor):
    tab.save({quiz.one: "[b7] Lyon"}, at=ago(hours=2))
    change(cast.assignment, due_at=ago(hours=1))
    tab.save({quiz.one: "[m5] Nice"})
    tasks.sweep()
    assert texts(Answer, cast.classmate, question=quiz.one) == ["[b7] Lyon"]
    assert texts(LateText, cast.classmate) == ["[m5] Nice"]
    for page in (tab.visit("receipt"), instructor("student_status", cast.assignment, cast.classmate)):
        quoted = BeautifulSoup(page.text, "html.parser").select("blockquote")
        assert [each.text.strip() for each in quoted] == ["Lyon", "Nice"]


def test_rewording_an_option_keeps_the_answer_but_is_shown_before_a_hand_in(cast, quiz, tab):
    tab.hand_in({quiz.one: "[b7] Lyon"})
    page = tab.visit()
    change(quiz.one, key=ChoiceKey([CITIES[0], replace(CITIES[1], text="Lyons")]).to_json())
    page = press(tab, page, "Hand in")
    assert "The questions have changed" in page.text
    assert labels(page, quiz.one, "[checked]") == ["Lyons"]
    press(tab, page, "Hand in")
    assert texts(Answer, cast.classmate, question=quiz.one) == ["[b7] Lyon"]


def test_a_removed_option_is_named_as_plain_text(quiz, tab):
    tab.save({quiz.one: "[zz] [Rome](https://example.org)"})
    for page in (tab.visit(), tab.visit("receipt")):
        assert "[Rome](https://example.org)" in section(page, quiz.one).text
    assert "no longer an option" in tab.visit().text


@pytest.mark.parametrize(
    ("language", "text", "reading"),
    [
        ("fr", "1 200,5 ms", "Read as 1200,5 ms"),
        ("und", "1,200", "This may be 1.2 or 1200. A person will mark it."),
        ("en", "lots", "This cannot be read as a number. A person will mark it."),
        ("en", "9" * 20_000, "This cannot be read as a number. A person will mark it."),
        ("en", " ", ""),
    ],
    ids=lambda value: value[:10],
)
def test_a_student_is_told_how_a_number_is_read(cast, tab, language, text, reading):
    change(cast.course, language=language)
    reply = tab.client.post(reverse("read_number", args=[cast.course.pk]), {"text": text})
    assert re.sub("[\u2068\u2069]", "", reply.json()["reading"]) == reading


def test_nothing_that_a_student_receives_depends_on_what_is_right(cast, quiz, tab):
    answers = {
        quiz.one: "[k3] **Paris**",
        quiz.several: "[q2] Neon",
        quiz.number: "1.2 ms",
        quiz.exact: "ARP",
    }
    tab.hand_in(answers)

    def received():
        pages = [tab.visit(route).text for route in ("answer_assignment", "receipt", "results")]
        pages.append(tab.client.get("/").text)
        random = r'(data-pad|data-page|data-page-id|(page|page_author|csrfmiddlewaretoken)" value)="[^"]*"'
        pages = [re.sub(rf'{random}|"seconds_left": [\d.]+', "", page) for page in pages]
        return pages, tab.save(answers) | {"seconds_left": 0}, edition_of(cast.assignment.questions.all())

    before = received()
    cities = [replace(each, credit=int(each.id == "m5")) for each in CITIES]
    change(quiz.one, key=ChoiceKey(cities, shuffle=True).to_json())
    gases = [replace(each, credit=int(each.id == "w9")) for each in GASES]
    change(quiz.several, key=ChoiceKey(gases, several=True, all_or_nothing=True).to_json())
    change(quiz.number, key=NumberKey([Value("7", "2%"), Value("8", credit=0.5)], "kg").to_json())
    change(quiz.exact, key=ExactKey([Accepted("DNS")], match_case=True).to_json())
    assert received() == before


def test_a_save_of_every_kind_reads_no_key(quiz, tab, django_assert_max_num_queries):
    tab.save({quiz.one: "[b7] Lyon", quiz.number: "1"})
    with django_assert_max_num_queries(10) as queries:
        tab.save({quiz.one: "[m5] Nice", quiz.number: "2"})
    assert not any("courses_question" in query["sql"] for query in queries)


def test_the_preview_has_the_same_controls(cast, quiz, teacher):
    page = open_page(teacher, "preview_assignment", cast.assignment)
    assert len(labels(page, quiz.one, "[type=radio]")) == 4
    assert len(labels(page, quiz.several, "[type=checkbox]")) == 3
    assert section(page, quiz.one).select_one("label math")
    assert section(page, quiz.code).textarea["spellcheck"] == "false"
