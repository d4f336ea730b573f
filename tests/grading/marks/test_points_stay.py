"""A mark's points move only when someone asks, and Undo brings back what was there."""

from decimal import Decimal

import pytest

from grading.models import Mark
from tests.cast import add_mark
from tests.courses.resubmission.pages import open_page
from tests.grading.marks.pages import change_points, edit_item, row_of, save_mark, send
from tests.grading.review.marker import add_scored, points_of


@pytest.fixture
def vague(question):
    return question.rubric_items.create(text="Vague.", points=-Decimal("0.75"))


@pytest.fixture
def kept(question, ines, vague):
    """An answer marked 2 − 0.75, whose question then fell to 1.5 points."""
    [answer] = add_scored(question, "one")
    save_mark(ines, answer, points="2", saved=[vague.pk])
    change_points(ines, "1.5", "keep")
    assert points_of(answer) == [1.25]
    return answer


def test_adding_a_comment_leaves_kept_points_and_undo_restores_the_whole_mark(ines, kept):
    before = Mark.objects.values().get()
    save_mark(ines, kept, comment="See page 4.")
    assert Mark.objects.values_list("points", "comment").get() == (1.25, "Vague.\nSee page 4.")
    assert "taken back" in ines.open().undo().text
    assert Mark.objects.values().get() == before


def test_the_form_of_kept_points_shows_no_figure_that_contradicts_them(ines, kept):
    assert "This mark was kept at 1.25." in ines.open(kept).text
    assert 'name="points" value=' not in ines.text


def test_kept_points_move_only_as_far_as_a_deduction_does(ines, kept, vague):
    edit_item(ines, vague, text="Too vague.")
    assert Mark.objects.values_list("points", "comment").get() == (1.25, "Too vague.")
    edit_item(ines, vague, points="-1")
    assert points_of(kept) == [1]
    save_mark(ines, kept, saved=[])
    assert points_of(kept) == [1.5]


@pytest.mark.parametrize(
    ("fields", "expected"), [({"points": "1"}, 0.25), ({"points": "1.5"}, 0.75), ({"give": "1.5"}, 0.75)]
)
def test_points_that_are_given_anew_lose_the_deduction(ines, kept, fields, expected):
    ines.open(kept).press(**fields)
    assert points_of(kept) == [expected]


def test_an_equal_answer_gets_the_points_that_its_button_names(question, ines, kept):
    [late] = add_scored(question, "one")
    assert "Give 1.25, as for an equal answer" in ines.open(late).text
    ines.accept()
    assert list(Mark.objects.values_list("points", "comment")) == [(1.25, "Vague.")] * 2


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([("4", "scale")], "2.5"),
        ([("1.5", "keep")], "1.25"),
        ([("1", "keep"), ("4", "scale")], "4"),
        ([("0.7", "scale")], "0.44"),
    ],
)
def test_undo_after_a_change_of_points_gives_what_the_mark_would_have_become(
    question, ines, vague, changes, expected
):
    untouched, replaced = add_scored(question, "one", "two")
    for answer in (untouched, replaced):
        save_mark(ines, answer, points="2", saved=[vague.pk])
    save_mark(ines, replaced, points="0", saved=[])
    for points, policy in changes:
        change_points(ines, points, policy)
    ines.open().undo()
    assert points_of(untouched, replaced) == [Decimal(expected)] * 2
    ines.undo().undo()
    assert points_of(untouched, replaced) == [None, None]


def test_a_restored_mark_follows_a_deduction_that_was_edited_meanwhile(ines, kept, vague):
    save_mark(ines, kept, points="0", saved=[])
    edit_item(ines, vague, points="-1")
    ines.open().undo()
    assert points_of(kept) == [1]


def test_undo_takes_back_a_comment_on_an_imported_mark_and_never_the_import(cast, question, ines):
    typed, imported = add_scored(question, "one", "two")
    add_mark(imported, 2, cast.instructor.user, kind="imported")
    save_mark(ines, typed, points="1")
    save_mark(ines, imported, comment="Good.")
    ines.open().undo()
    assert list(Mark.objects.order_by("pk").values_list("points", "comment")) == [(1, ""), (2, "")]
    ines.undo()
    assert points_of(typed, imported) == [None, 2]
    assert 'name="decision"' not in ines.text


def test_undo_stops_at_a_mark_that_the_same_marker_gave_on_another_page(cast, question, ines):
    [answer] = add_scored(question, "one")
    add_mark(answer, 2, cast.instructor.user)
    save_mark(ines, answer, points="1")
    assert 'name="decision"' not in ines.open().undo().text
    assert points_of(answer) == [2]


@pytest.mark.parametrize(("policy", "expected"), [("keep", 0.75), ("scale", 1.5)])
def test_the_deductions_of_an_unmarked_question_scale_only_when_asked(ines, vague, policy, expected):
    change_points(ines, "4", policy)
    vague.refresh_from_db()
    assert vague.deduction == expected


def test_a_figure_changed_after_the_preview_is_previewed_before_it_is_saved(question, ines, vague):
    [answer] = add_scored(question, "one")
    save_mark(ines, answer, points="2", saved=[vague.pk])
    preview = send(
        ines.client, open_page(ines.client, "rubric", question), "Save", **row_of(vague, points="-2")
    )
    again = send(ines.client, preview, "Save and update the marks", **row_of(vague, points="-0.5"))
    assert "you changed it after the preview" in again.text
    assert points_of(answer) == [1.25]
    send(ines.client, again, "Save and update the marks")
    assert (points_of(answer), question.rubric_items.get().deduction) == ([1.5], 0.5)
