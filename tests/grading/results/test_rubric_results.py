"""What a student reads of a rubric, and an appeal about one item."""

from decimal import Decimal

import pytest
from django.urls import reverse

from grading.models import Mark, MarkKind, Regrade, RubricSettings
from grading.results.actions.release import release
from grading.results.visible import visible
from grading.transfer.lms_export import add_feedback, grades
from tests.cast import add_answer, add_item, add_mark, add_ticked_mark


@pytest.fixture
def items(cast):
    causes = cast.question.rubric_groups.create(name="Causes", cap=1)
    release(cast.assignment, 7)
    cast.assignment.refresh_from_db()
    return [
        add_item(cast.question, "Names evaporation", 1),
        add_item(cast.question, "Names the sun", 1, causes),
        add_item(cast.question, "Names the wind", "0.5", causes),
        add_item(cast.question, "Calls it boiling", "-0.5"),
    ]


def lines_of(cast):
    return [(line.text, line.points) for line in visible(cast.submission)[0].feedback.lines]


def feedback_in_the_file(cast):
    return next(
        grade.feedback
        for grade in add_feedback(cast.assignment, grades(cast.assignment)).values()
        if grade.points is not None
    )


def ask(cast, client_of, item):
    data = {"item": item.pk, "reason": "Vapour means that."}
    return client_of(cast.student).post(reverse("ask_regrade", args=[cast.answer.pk]), data)


def decide(cast, client, route, **data):
    ids = [cast.assignment.pk, Regrade.objects.get(answer=cast.answer).pk]
    seen = client.get(reverse("regrade", args=ids)).context["seen"]
    return client.post(reverse(route, args=ids), data | {"seen": seen}, follow=True)


def test_the_items_a_cap_and_an_adjustment_add_up_on_the_page_and_in_the_file(cast, items, client_of):
    add_ticked_mark(cast.answer, items[1:], "0.25", comment="Nearly.")
    add_item(cast.question, "Added later", 1)
    expected = [
        ("Names evaporation", "0 / 1"),
        ("Names the sun", "1 / 1"),
        ("Names the wind", "0.5 / 0.5"),
        ("“Causes” counts for at most 1", "\N{MINUS SIGN}0.5"),
        ("Calls it boiling", "\N{MINUS SIGN}0.5"),
        ("Adjustment", "+0.25"),
    ]
    assert sum(points for _, points in lines_of(cast)) == cast.answer.mark.points == Decimal("0.75")
    page = client_of(cast.student).get(reverse("results", args=[cast.assignment.pk])).text
    assert all(page.count(text) == 1 and amount in page for text, amount in expected)
    lines = [f"{text} ({amount})" for text, amount in expected]
    assert feedback_in_the_file(cast) == "1. " + "\n".join([*lines, "Nearly."])


def test_deductions_under_zero_still_add_up(cast, items):
    add_ticked_mark(cast.answer, items[3:])
    assert lines_of(cast)[-2:] == [("Calls it boiling", -0.5), ("A mark stays between 0 and 2", 0.5)]


def test_a_mark_given_as_a_whole_claims_no_missed_item(cast, items):
    add_mark(cast.answer, 1, saved=items[3:])
    assert (lines_of(cast), feedback_in_the_file(cast)) == ([], "1. Calls it boiling")


def test_a_hidden_rubric_is_in_no_feedback_and_cannot_be_appealed(cast, items, client_of):
    add_ticked_mark(cast.answer, items[1:], comment="Nearly.")
    RubricSettings.objects.create(question=cast.question, is_hidden=True)
    assert (lines_of(cast), feedback_in_the_file(cast)) == ([], "1. Nearly.")
    ask(cast, client_of, items[0])
    assert Regrade.objects.get().item is None


def test_an_appealed_item_is_decided_by_its_tick_which_equal_answers_then_get(cast, items, client_of):
    same = add_answer(cast.question, cast.classmate, cast.answer.text)
    for answer in (cast.answer, same):
        add_ticked_mark(answer, [items[2]], kind=MarkKind.BULK)
    assert "item" in ask(cast, client_of, items[2]).context["form"].errors  # it was earned
    ask(cast, client_of, items[0])
    staff = client_of(cast.assistant)
    fields = {"points": "0.5", "shown": [item.pk for item in items], "ticked": [items[0].pk, items[2].pk]}
    refused = decide(cast, staff, "regrade", decline="", **fields).text
    assert "Declining leaves the mark" in refused and "<strong><bdi>Names evaporation" in refused
    decide(cast, staff, "regrade", uphold="", **fields)
    Regrade.objects.create(answer=same, item=items[1], reason="And the sun.", points_before="0.5")
    decide(cast, staff, "extend_regrade", had="0.50")
    marks = [(mark.points, mark.ticks.ticked) for mark in Mark.objects.all()]
    assert marks == [(1.5, {items[0].pk, items[2].pk})] * 2
    assert Regrade.objects.get(answer=same).is_open  # it is about another item


def test_whoever_decides_an_appeal_reads_the_notes_for_markers(cast, items, client_of):
    RubricSettings.objects.create(question=cast.question, notes="Steam counts.")
    add_ticked_mark(cast.answer, [])
    assert "Steam counts." not in ask(cast, client_of, items[0]).text
    url = reverse("regrade", args=[cast.assignment.pk, Regrade.objects.get().pk])
    assert "Steam counts." in client_of(cast.assistant).get(url).text


@pytest.mark.parametrize(
    ("button", "points", "typed", "kept"),
    [
        ("uphold", "2", "Nothing is right.", ""),
        ("uphold", "2", "All is right.", "All is right."),
        ("decline", "0", "Nothing is right.", "Nothing is right."),
    ],
)
def test_the_reason_for_an_unread_mark_goes_with_its_points(
    cast, items, client_of, button, points, typed, kept
):
    cast.question.unread_reasons.create(points=0, out_of=2, text="Nothing is right.")
    add_ticked_mark(cast.answer, [], kind=MarkKind.BULK, comment="Nothing is right.")
    ask(cast, client_of, items[0])
    decide(cast, client_of(cast.assistant), "regrade", points=points, comment=typed, **{button: ""})
    assert Mark.objects.get().marker_comment == kept
