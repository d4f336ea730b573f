"""Marking by rubric on the review page."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from grading.models import Mark, MarkKind, RubricItem, RubricSettings, Suggestion
from tests.cast import add_answers, add_item, add_mark, add_ticked_mark
from tests.grading.review.marker import Marker, add_scored, add_suggestion, points_of, suggested_ticks

TEXT = "Sunshine warms it. It turns into vapour."


@pytest.fixture
def items(cast):
    cast.answer.delete()
    return [
        add_item(cast.question, text, points) for text, points in [("Heat", 0.5), ("Vapour", 1), ("Air", 0.5)]
    ]


@pytest.fixture
def answer(cast, items):
    ticks = suggested_ticks(dict(zip(items, [0.6, 0.9, 0.1], strict=True)), (19, 40))
    return add_scored(cast.question, TEXT, credit=0.75, ticks=ticks)[0]


@pytest.fixture
def marker(cast, client_of):
    return Marker(client_of(cast.assistant), cast.question)


def ids(*items):
    return [item.pk for item in items]


def ticks_of(answer):
    ticks = Mark.objects.get(answer=answer).ticks
    return sorted(ticks.ticked), sorted(ticks.unticked)


def test_suggested_ticks_come_with_their_sentences_and_save_as_their_sum(cast, items, answer, marker):
    RubricSettings.objects.create(question=cast.question, notes="Steam counts.")
    page = marker.open().text
    assert page.count('<q dir="auto">It turns into vapour.</q>') == 2
    assert page.count('class="item doubtful"') == 1
    assert "Save 1.5" in page and "Steam counts." in page
    marker.press()
    assert Mark.objects.values_list("points", "kind").get() == (1.5, MarkKind.ACCEPTED)
    assert ticks_of(answer) == (ids(*items[:2]), ids(items[2]))


def test_a_suggestion_made_before_the_rubric_is_not_shown_over_empty_ticks(cast, items, marker):
    add_scored(cast.question, TEXT, credit=1)
    page = marker.open().text
    assert "Not scored yet." in page and 'class="score"' not in page and "Save 2" not in page
    Suggestion.objects.update(ticks=suggested_ticks(dict.fromkeys(items, 0.9)))
    page = marker.open().text
    assert "Not scored yet." not in page and 'class="score"' in page and "Save 2" in page


def test_a_changed_tick_is_the_markers_own_mark_and_keeps_to_a_cap(cast, items, answer, marker):
    group = cast.question.rubric_groups.create(name="Either", cap=1)
    RubricItem.objects.filter(pk__in=ids(*items[1:])).update(group=group)
    marker.open().press(saved=ids(*items))
    assert Mark.objects.values_list("points", "kind").get() == (1.5, MarkKind.TYPED)


def test_a_typed_total_is_an_adjustment_that_later_ticks_keep_and_undo_restores(items, answer, marker):
    marker.open().press(points="1,25")
    marker.open(answer).press(saved=ids(*items))
    assert points_of(answer) == [1.75]
    marker.undo()
    assert points_of(answer) == [1.25]
    assert ticks_of(answer) == (ids(*items[:2]), ids(items[2]))
    assert marker.text.count("✓ <bdi>Vapour</bdi>") == 3  # in the history


def test_a_blind_marker_gets_no_tick_sentence_or_doubt(cast, items, answer, marker):
    marker.post("review_preferences", cast.question, blind="true")
    assert not re.search(
        r'name="saved" value="\d+" checked|<q |doubtful|data-key="a"|data-start', marker.text
    )
    marker.press(saved=ids(items[1]))
    assert Mark.objects.values_list("points", "is_blind").get() == (1, True)


def test_a_mark_given_as_a_whole_keeps_its_points_and_gains_no_verdicts(items, answer, marker):
    add_mark(answer, 1.25)
    marker.open(answer)
    assert 'name="points" value="1.25"' in marker.text
    marker.press(points="1.25", comment="Good.")
    assert (points_of(answer), ticks_of(answer)) == ([1.25], ([], []))


def test_equal_answers_take_the_ticks_and_a_later_one_the_adjustment_too(cast, items, answer, marker):
    [equal] = add_scored(cast.question, TEXT)
    marker.open(answer).press(saved=ids(items[2]), points="0.75")
    [late] = add_scored(cast.question, TEXT)
    marker.open(late).press()
    assert points_of(answer, equal, late) == [0.75] * 3
    assert ticks_of(answer) == ticks_of(equal) == ticks_of(late) == (ids(items[2]), ids(*items[:2]))


def test_the_same_points_from_other_ticks_collide(cast, items, answer, marker):
    marker.open()
    add_ticked_mark(answer, items[1:], marker=cast.instructor.user)
    marker.press()
    assert marker.status == 409
    assert "✓ <bdi>Air</bdi>" in marker.text and "✓ <bdi>Heat</bdi>" in marker.text


def test_an_item_whose_points_changed_meanwhile_is_shown_before_it_is_saved(items, answer, marker):
    marker.open()
    RubricItem.objects.filter(pk=items[1].pk).update(points=Decimal("0.25"))
    marker.press()
    assert "The rubric’s points have changed" in marker.text and points_of(answer) == [None]
    marker.press()
    assert points_of(answer) == [0.75]


def test_a_suggested_deduction_is_not_taken_off_twice(cast, marker):
    item = add_item(cast.question, "No unit.", -0.5)
    add_suggestion(cast.answer, 0.5, ticks=suggested_ticks({item: 0.9}))
    assert "Accept 1<" in marker.open().text
    marker.accept()
    assert Mark.objects.values_list("points", "comment", "kind").get() == (1, "No unit.", MarkKind.ACCEPTED)


def test_adding_an_item_keeps_what_was_typed_then_offers_the_earlier_marks(cast, items, answer, marker):
    add_ticked_mark(add_answers(cast.question, ["Wind takes it."])[0], [])
    # Enter in a field presses Save.
    marker.open(answer).press(
        saved=ids(items[1]), comment="Half a thought", **{"item-text": "Wind", "item-points": "0,5"}
    )
    added = RubricItem.objects.get(text="Wind")
    assert "Half a thought" in marker.text and "errorlist" not in marker.text
    assert points_of(answer) == [None]
    marker.press()
    assert (points_of(answer), ticks_of(answer)[0]) == ([1.5], ids(items[1], added))
    assert "Looking for the marked answers that this item fits" in marker.text


def test_a_bad_item_is_refused_and_nothing_is_lost(items, answer, marker):
    marker.open().press(add_item="on", comment="Kept", **{"item-text": "Wind", "item-points": "9"})
    assert RubricItem.objects.count() == 3 and points_of(answer) == [None]
    assert all(text in marker.text for text in ("errorlist", "Kept</textarea>", "Wind</textarea>"))


def test_an_item_added_to_a_question_marked_by_points_deducts(cast, marker):
    marker.open().press(add_item="on", **{"item-text": "No unit.", "item-points": "0.5"})
    marker.press(points="1.5")
    assert Mark.objects.values_list("points", "comment").get() == (1, "No unit.")


def test_accepting_a_row_of_all_answers_takes_the_ticks_that_it_showed(cast, items, answer, client_of):
    client, url = client_of(cast.instructor), reverse("answers", args=[cast.question.pk])
    page = client.get(url).text
    assert re.findall(r">([✓✗] \d\??)<", page) == ["✓ 1?", "✓ 2", "✗ 3"]
    Suggestion.objects.update(ticks=suggested_ticks(dict.fromkeys(items, 0.1)))
    client.post(url, {"row": re.findall(r'name="row" value="(.*?)"', page), f"{answer.pk}-accept": "on"})
    assert (points_of(answer), ticks_of(answer)) == ([1.5], (ids(*items[:2]), ids(items[2])))
