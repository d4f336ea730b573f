"""The Rubric tab."""

from decimal import Decimal

import pytest

from grading.models import Mark, MarkChange, QuestionRubric, RubricItem
from tests.cast import add_item, add_mark, add_ticked_mark
from tests.courses.resubmission.pages import forms_in, open_page
from tests.grading.marks.pages import change_points, edit_item, row_of, save_rubric, send
from tests.grading.review.marker import add_scored, points_of


@pytest.fixture
def causes(question):
    """Any one of two causes, and an effect."""
    group = question.rubric_groups.create(name="Causes", cap=1)
    return [
        add_item(question, "Heat", 1, group),
        add_item(question, "Wind", 1, group),
        add_item(question, "Vapour", 1),
    ]


def tab(marker):
    return open_page(marker.client, "rubric", marker.question)


def texts(question):
    return [item.text for item in QuestionRubric.of(question).live]


def press(marker, page, name, item):
    [form] = forms_in(page)
    return marker.client.post(*form.request(**{name: item.pk}))


def test_a_draft_shares_the_points_among_the_references_sentences_and_waits_for_save(question, ines):
    question.references.update(text="The sun warms the water. It then turns into vapour.")
    page = send(ines.client, tab(ines), "Draft from the reference")
    assert not RubricItem.objects.exists()
    send(ines.client, page, "Save")
    stored = list(question.rubric_items.values_list("text", "points"))
    assert stored == [("The sun warms the water", 1), ("It then turns into vapour", 1)]


def test_the_first_item_that_adds_points_moves_no_mark_and_the_page_says_so(question, ines):
    vague = add_item(question, "Vague.", -0.5)
    plain, deducted = add_scored(question, "one", "two")
    add_mark(plain, 1)
    add_mark(deducted, 2, saved=[vague])
    page = save_rubric(ines, {"item-new1-text": "Heat", "item-new1-points": "1,5"})
    assert (points_of(plain, deducted), MarkChange.objects.count()) == ([1, 1.5], 2)
    assert "2 answers were marked without the items that add points" in page.text
    assert "a perfect answer earns only 1.5 of 2 points" in page.text
    edit_item(ines, vague, points="-1")
    assert points_of(plain, deducted) == [1, 1]


def test_a_new_cap_is_previewed_and_marks_keep_their_adjustments(question, ines, causes):
    answers = add_scored(question, "both", "adjusted", "one")
    add_ticked_mark(answers[0], causes[:2])
    add_ticked_mark(answers[1], causes[:2], adjustment=-0.25)
    add_ticked_mark(answers[2], causes[:1])
    preview = send(ines.client, tab(ines), "Save", **{f"group-{causes[0].group_id}-cap": "1.5"})
    assert "This edit reaches 2 marks" in preview.text
    assert points_of(*answers) == [1, 0.75, 1]
    page = send(ines.client, preview, "Save and update the marks")
    assert points_of(*answers) == [1.5, 1.25, 1]
    assert "Heat (1 · Causes ≤ 1) → Heat (1 · Causes ≤ 1.5)" in page.text


def test_a_retired_item_still_counts_on_its_marks_and_can_come_back(question, ines, causes):
    [answer] = add_scored(question, "one")
    add_ticked_mark(answer, causes[1:])
    edit_item(ines, causes[2], is_retired="on")
    assert (texts(question), points_of(answer)) == (["Heat", "Wind"], [2])
    edit_item(ines, causes[2], is_retired=[])
    assert texts(question) == ["Heat", "Wind", "Vapour"]


def test_an_item_moves_past_a_whole_group(question, ines, causes):
    page = press(ines, press(ines, tab(ines), "up", causes[2]), "up", causes[2])
    assert texts(question) == ["Heat", "Wind", "Vapour"]
    send(ines.client, page, "Save")
    assert texts(question) == ["Vapour", "Heat", "Wind"]


def test_an_older_tab_keeps_what_was_added_edited_and_moved_meanwhile(question, ines, tariq, causes):
    older = tab(ines)
    tariq.post("rubric", question, text="Well put.")
    send(ines.client, press(ines, tab(ines), "up", causes[1]), "Save", **row_of(causes[0], points="0.5"))
    send(ines.client, older, "Save", **row_of(causes[0], text="Warmth"))
    stored = list(question.rubric_items.values_list("text", "points"))
    assert stored == [("Wind", 1), ("Warmth", 0.5), ("Vapour", 1), ("Well put.", 0)]


def test_an_assistant_reads_the_notes_and_changes_nothing(question, ines, tariq, causes):
    save_rubric(ines, {"notes": "Spelling does not count.", "is_hidden": "on"})
    assert "Spelling does not count." in tab(tariq).text
    tariq.post("rubric", question, item=causes[0].pk, **row_of(causes[0], text="Cold"))
    assert (texts(question)[0], QuestionRubric.of(question).is_hidden) == ("Heat", True)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"item-new1-points": "3"}, "Give from −2 to 2."),
        ({"item-new1-points": "NaN"}, "Enter a number."),
        ({"item-new1-text": "", "item-new1-points": "1"}, "Write the item, or empty its points."),
        ({"item-new1-group": "new1"}, "Give the group a name."),
        ({"group-new1-name": "Effects"}, "Choose this group for at least one item."),
        ({"item-new1-group": "new1", "group-new1-name": "Causes"}, "Another group has this name."),
        ({"item-new1-group": "new1", "group-new1-name": "a|b"}, "cannot contain ] or |."),
    ],
)
def test_bad_input_is_named_and_nothing_typed_is_lost(question, ines, causes, typed, error):
    page = send(ines.client, tab(ines), "Save", **{"item-new1-text": "Rain", "notes": "Be kind."} | typed)
    assert error in page.text and "Be kind." in page.text
    assert RubricItem.objects.count() == 3


@pytest.mark.parametrize(
    ("points", "policy", "each", "mark"), [("4", "scale", 2, 4), ("0.5", "keep", 0.5, 0.5)]
)
def test_items_and_caps_follow_the_questions_points(question, ines, causes, points, policy, each, mark):
    add_ticked_mark(add_scored(question, "one")[0], causes)
    change_points(ines, points, policy)
    assert set(question.rubric_items.values_list("points", "group__cap")) == {(each, each), (each, None)}
    assert Mark.objects.get().points == Decimal(mark)
