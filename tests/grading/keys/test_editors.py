"""Writing and correcting the questions that have an answer key."""

import pytest
from django.urls import reverse
from django.utils import translation

from courses.assignments.actions.copies import copy_assignment
from courses.models import Question
from grading.keys.stored import key_of
from grading.models import Mark
from grading.scoring.keys import Accepted, ChoiceKey, ExactKey, NumberKey, Option, Value
from tests.cast import add_answers, add_mark
from tests.courses.resubmission.pages import browser_of, forms_in
from tests.grading.keys.quiz import (
    CAPITAL,
    DELAY,
    PROTOCOL,
    add_key_question,
    answered,
    edit_url,
    points_of,
    work,
)


class Tab:
    def __init__(self, person, url):
        self.client = browser_of(person)
        self.page = self.client.get(url)

    def send(self, **typed):
        """`rows_0_text` is the field "rows-0-text", and None unticks a box."""
        names = {name: name.replace("_", "-", 2 if name.startswith("rows_") else 1) for name in typed}
        typed = {
            names[name] if name.startswith(("rows_", "key_")) else name: value
            for name, value in typed.items()
        }
        [form] = [form for form in forms_in(self.page) if form.element.select("[name=kind]")]
        address, data = form.request(**typed)
        self.page = self.client.post(
            address, {name: value for name, value in data.items() if value is not None}
        )
        return self.page


def new(cast, kind):
    return Tab(cast.instructor, reverse("new_question", args=[cast.assignment.pk], query={"kind": kind}))


def stored(question=None):
    return key_of(Question.objects.get(pk=question.pk) if question else Question.objects.latest("pk"))


def test_several_right_options_share_the_points_and_a_wrong_one_costs_a_share(cast):
    options = {"rows_0_text": "2", "rows_1_text": "3", "rows_3_text": "4"}
    new(cast, "choice").send(
        text="Primes?", key_mode="several", rows_0_is_right="on", rows_1_is_right="on", **options
    )
    assert [(each.text, each.credit) for each in stored().options] == [("2", 0.5), ("3", 0.5), ("4", -0.5)]


def test_true_or_false_is_in_the_language_of_the_course_and_needs_a_tick(cast):
    cast.course.language = "fr"
    cast.course.save()
    tab = new(cast, "true-false")
    assert "Tick the right option." in tab.send(text="L’eau bout à 50 °C.").text
    tab.send(rows_1_is_right="on")
    assert [each.credit for each in stored().options] == [0, 1]
    with translation.override("fr"):
        assert [each.text for each in stored().options] == [
            translation.gettext("True"),
            translation.gettext("False"),
        ]


def test_choosing_another_kind_keeps_the_typed_question(cast):
    tab = new(cast, "written")
    assert not tab.send(text="How long?", points="3", switch="number").context["form"].errors
    tab.send(rows_0_text="1/3", rows_0_tolerance="2%", key_unit="s")
    question = Question.objects.latest("pk")
    assert (question.text, question.points, stored()) == (
        "How long?",
        3,
        NumberKey([Value("1/3", "2%")], "s"),
    )


@pytest.mark.parametrize(("typed", "tolerance"), [("±0,05", "0.05"), ("+/- 2 %", "2%"), ("+-1", "1")])
def test_a_tolerance_may_start_with_plus_or_minus(cast, typed, tolerance):
    new(cast, "number").send(text="How long?", rows_0_text="7", rows_0_tolerance=typed)
    assert stored() == NumberKey([Value("7", tolerance)])


def test_a_near_value_cannot_hide_the_right_one(cast):
    tab = new(cast, "number")
    tab.send(text="How long?", rows_0_text="7", rows_0_tolerance="1", rows_0_percent="50", add_row="")
    assert "Swap the two rows." in tab.send(rows_1_text="7").text
    tab.send(rows_0_tolerance="", rows_0_percent="", rows_1_tolerance="1", rows_1_percent="50")
    assert [stored().score(text).credit for text in ("7", "7.5")] == [1, 0.5]


def test_adding_a_row_keeps_what_was_typed_and_saves_nothing(cast):
    tab = new(cast, "exact")
    tab.send(text="Which?", rows_0_text="ARP", rows_1_text="A.R.P.", add_row="")
    assert Question.objects.count() == 1
    tab.send(rows_2_text="RARP", rows_2_percent="50")
    assert stored() == ExactKey([Accepted("ARP"), Accepted("A.R.P."), Accepted("RARP", 0.5)])


@pytest.mark.parametrize(
    ("kind", "typed", "error"),
    [
        ("number", {"rows_0_text": "about"}, "“about” cannot be read as a number."),
        ("number", {"rows_0_text": "1", "rows_0_tolerance": "-1"}, "The tolerance cannot be below zero."),
        ("number", {}, "Type the right answer."),
        ("number", {"rows_0_text": "1.2 ms"}, "Type “ms” under Unit."),
        ("number", {"rows_0_text": "25%", "key_unit": "%"}, "Type “%” under Unit."),
        ("number", {"rows_0_text": "25%", "rows_0_tolerance": "1"}, "Type “%” under Unit."),
        ("exact", {"rows_0_text": "a", "rows_0_percent": "50"}, "One answer must give full marks."),
        ("exact", {"rows_0_text": "a", "rows_0_percent": "101"}, "less than or equal to 100"),
        ("exact", {"rows-TOTAL_FORMS": "x"}, "ManagementForm"),
        (
            "choice",
            {"rows_0_text": "a", "rows_0_is_right": "on", "rows_1_text": "![](figure:a)"},
            "Describe each figure",
        ),
        ("choice", {"rows_0_text": "a", "rows_0_is_right": "on"}, "Give at least two options."),
        (
            "choice",
            {"rows_0_text": "a", "rows_0_is_right": "on", "rows_2_text": "a"},
            "Another row has the same",
        ),
        ("choice", {"rows_0_text": "a", "rows_0_is_right": "on", "rows_0_percent": "0"}, "credit disagree"),
    ],
)
def test_a_faulty_key_is_refused_with_its_cause(cast, kind, typed, error):
    tab = new(cast, kind)
    page = tab.send(text="Kept text", **typed)
    assert error in page.text and "Kept text" in page.text
    assert Question.objects.count() == 1


THIRDS = ChoiceKey(
    [Option(f"o{n}", str(n), 1 / 3) for n in range(3)] + [Option("x", "x")], True, shuffle=True
)


@pytest.mark.parametrize("key", [CAPITAL, THIRDS, DELAY, PROTOCOL])
def test_saving_untouched_and_copying_keep_the_whole_key(cast, key):
    question = add_key_question(cast.assignment, key)
    assert Tab(cast.instructor, edit_url(question)).send().status_code == 302
    assert stored(question) == key
    copied = copy_assignment(cast.assignment, cast.course, "Again").questions.last()
    assert (copied.kind, key_of(copied)) == (key.kind, key)


def test_an_older_tab_undoes_no_newer_key(cast):
    question = add_key_question(cast.assignment, PROTOCOL)
    rewording, rival, newer = (Tab(cast.instructor, edit_url(question)) for _ in range(3))
    newer.send(rows_1_text="Address Resolution")
    rewording.send(text="Reworded")
    assert [each.text for each in stored().accepted] == ["ARP", "Address Resolution"]
    page = rival.send(rows_1_text="NDP")
    assert "changed meanwhile" in page.text and "Address Resolution" in page.text
    assert stored().accepted[1].text == "Address Resolution"
    rival.send()
    assert (stored().accepted[1].text, Question.objects.latest("pk").text) == ("NDP", "Reworded")


def test_an_older_tab_does_not_change_the_kind_back(cast):
    question = add_key_question(cast.assignment, PROTOCOL)
    older = Tab(cast.instructor, edit_url(question))
    Tab(cast.instructor, edit_url(question) + "?kind=number").send(rows_0_text="7")
    assert "It is now “Number”" in older.send(text="Reworded").text
    assert stored().kind == "number"


def test_the_kind_is_fixed_once_a_student_has_answered(cast):
    page = Tab(cast.instructor, edit_url(cast.question) + "?kind=number").send(rows_0_text="7")
    assert "its kind cannot change" in page.text
    cast.question.refresh_from_db()
    assert cast.question.kind == "written" and cast.question.references.exists()


def test_correcting_a_key_is_previewed_and_leaves_marks_given_by_hand(cast):
    question, answers = answered(
        cast, CAPITAL, [CAPITAL.answer_text([id]) for id in ("zq1", "zq2", "zq2", "zq2")]
    )
    add_mark(answers[3], 0.5, cast.instructor.user)
    tab = Tab(cast.instructor, edit_url(question))
    page = tab.send(rows_0_is_right=None, rows_1_is_right="on")
    assert "Saving will change 3 marks" in page.text and "1 mark given by hand stays" in page.text
    assert points_of(answers) == [2, 0, 0, 0.5]
    assert "Saving will change 1 mark" in tab.send(rows_1_is_right=None, rows_2_is_right="on").text
    tab.send(rows_1_is_right="on", rows_2_is_right=None)
    assert tab.send().status_code == 302
    assert points_of(answers) == [0, 2, 2, 0.5]
    assert answers[0].mark_changes.last().changed_by == cast.instructor.user


def test_options_that_are_reworded_or_swapped_stay_with_those_who_chose_them(cast):
    question, answers = answered(cast, CAPITAL, [CAPITAL.answer_text([id]) for id in ("zq1", "zq2", "zq3")])
    swapped = {
        "rows_0_text": "Lyon",
        "rows_0_is_right": None,
        "rows_1_text": "Paris",
        "rows_1_is_right": "on",
    }
    assert Tab(cast.instructor, edit_url(question)).send(rows_2_text="Nizza", **swapped).status_code == 302
    assert [each.id for each in stored().options] == ["zq2", "zq1", "zq3"]
    assert points_of(answers) == [2, 0, 0]


def test_removing_an_option_sends_its_answers_to_a_person(cast):
    question, answers = answered(cast, CAPITAL, [CAPITAL.answer_text(["zq3"])])
    tab = Tab(cast.instructor, edit_url(question))
    assert "Needs review" in tab.send(rows_2_text="").text
    tab.send()
    assert points_of(answers) == [None]


def test_new_points_ask_only_about_the_marks_given_by_hand(cast):
    question, answers = answered(cast, DELAY, ["1.2 ms", "1.2", "9 ms"])
    tab = Tab(cast.instructor, edit_url(question))
    assert "What should happen" not in tab.send(points="3").text
    tab.send()
    assert points_of(answers) == [3, 1.5, 0]
    add_mark(answers[2], 1, cast.instructor.user)
    tab = Tab(cast.instructor, edit_url(question))
    assert "What should happen" in tab.send(points="6").text
    tab.send(policy="keep")
    assert points_of(answers) == [6, 3, 1]
    assert Mark.objects.judged().count() == 1


def test_a_new_language_says_how_many_marks_change_and_then_changes_them(cast):
    _, answers = answered(cast, NumberKey([Value("1200")]), ["1,200", "1200"])
    assert points_of(answers) == [2, 2]
    client = browser_of(cast.instructor)
    [form] = forms_in(client.get(reverse("course_settings", args=[cast.course.pk])))
    page = client.post(*form.request(language="fr"))
    assert "1 mark will change" in page.text
    client.post(*forms_in(page)[0].request())
    work()
    assert points_of(answers) == [None, 2]


def test_code_keeps_its_spacing_where_it_is_marked(cast, client_of):
    Tab(cast.instructor, edit_url(cast.question)).send(is_code="on")
    [answer] = add_answers(cast.question, ["if a < b:\n    go()"])
    for name, pk in [
        ("answer", answer.pk),
        ("answers", cast.question.pk),
        ("submission", answer.submission_id),
    ]:
        page = client_of(cast.instructor).get(reverse(name, args=[pk]))
        assert '<span class="code">if a &lt; b:\n    go()</span>' in page.text, name
