from decimal import Decimal

import pytest

from grading.models import Mark, RubricItem
from tests.cast import add_item
from tests.courses.resubmission.pages import open_page
from tests.grading.marks.pages import edit_item, row_of, send
from tests.grading.review.marker import add_scored, points_of


@pytest.fixture
def where(question, tariq):
    tariq.post("rubric", question, text="Say where.", points="−0,5")
    return RubricItem.objects.get()


def test_deductions_come_off_the_points_given_or_else_off_full_points(question, tariq, where):
    why = add_item(question, "Say why.", -1)
    answers = add_scored(question, "one", "two", "three", "four")
    tariq.open().press(saved=[where.pk, why.pk], comment="Else good.")
    tariq.press(saved=[where.pk], points="1").press(saved=[why.pk], points="0.5").accept(saved=[where.pk])
    assert points_of(*answers) == [0.5, 0.5, 0, 1]
    assert Mark.objects.get(answer=answers[0]).comment == "Say where.\nSay why.\nElse good."
    assert not Mark.objects.filter(kind="accepted").exists()


def test_saving_a_mark_again_deducts_once(question, tariq, where):
    [answer] = add_scored(question, "one")
    tariq.open().press(saved=[where.pk])
    assert 'name="points" value="2"' in tariq.open(answer).text
    tariq.press(points="2")
    assert Mark.objects.values_list("points", "comment").get() == (1.5, "Say where.")


def test_an_edit_is_previewed_and_then_reaches_every_mark_that_uses_it(cast, question, ines, tariq, where):
    answers = add_scored(question, "one", "one", "two")
    tariq.open().press(saved=[where.pk], comment="Own words").press(points="1.5")
    preview = send(
        ines.client,
        open_page(ines.client, "rubric", question),
        "Save",
        **row_of(where, text="Where to?", points="-2"),
    )
    assert "This edit reaches 2 marks" in preview.text
    assert (points_of(*answers), RubricItem.objects.get().text) == ([1.5] * 3, "Say where.")
    send(ines.client, preview, "Save and update the marks")
    assert points_of(*answers) == [0, 0, 1.5]
    mark, change = Mark.objects.get(answer=answers[0]), answers[0].mark_changes.last()
    assert (mark.comment, mark.marker) == ("Where to?\nOwn words", cast.assistant.user)
    assert (change.cause, change.changed_by) == ("comment", cast.instructor.user)


def test_a_mark_brought_back_by_undo_has_the_comment_as_it_now_is(question, ines, where):
    [answer] = add_scored(question, "one")
    ines.open().press(saved=[where.pk])
    ines.open(answer).press(points="2", saved=[])
    edit_item(ines, where, text="Where to?", points="-1")
    ines.open().undo()
    assert Mark.objects.values_list("points", "comment").get() == (1, "Where to?")


def test_a_retired_comment_stays_on_its_marks_and_is_offered_for_no_others(question, ines, where):
    first, _ = add_scored(question, "one", "two")
    ines.open().press(saved=[where.pk])
    edit_item(ines, where, is_retired="on")
    assert "Say where." not in ines.open().text
    assert "Say where." in ines.open(first).text
    assert points_of(first) == [Decimal("1.5")]


def test_a_deduction_is_within_the_points(question, tariq):
    assert "Give from −2 to 2." in tariq.post("rubric", question, text="No.", points="-3").text
    assert not RubricItem.objects.exists()
