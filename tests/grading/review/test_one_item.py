"""One rubric item across many answers."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from grading.models import ScoringRequest, judged_ticks
from tests.cast import add_item, add_ticked_mark
from tests.grading.review.marker import Marker, add_scored, points_of, suggested_ticks


@pytest.fixture
def scene(cast, client_of):
    """Two answers were marked before the item was added, and one is unmarked."""
    cast.answer.delete()
    old = add_item(cast.question, "Vapour", 1)
    item = add_item(cast.question, "Wind", 0.5)
    answers = []
    for text, chance in [
        ("Gusts blow. Secret one.", 0.9),
        ("It is warm. Secret two.", 0.1),
        ("Air moves.", 0.6),
    ]:
        answers += add_scored(cast.question, text, ticks=suggested_ticks({old: 0.9, item: chance}, (0, 11)))
    cast.question.rubric_items.filter(pk=item.pk).update(is_retired=True)
    for answer in answers[:2]:
        add_ticked_mark(answer, [old])
    cast.question.rubric_items.update(is_retired=False)
    ScoringRequest.objects.all().delete()
    url = reverse("item_answers", args=[item.pk])
    return SimpleNamespace(old=old, item=item, answers=answers, url=url, client=client_of(cast.instructor))


def sentences(page):
    return re.findall(r'name="ticked".*?<span class="written">(.*?)<', page)


def save(scene, page, **fields):
    rows = re.findall(r'name="row" value="(.*?)"', page)
    ticked = re.findall(r'name="ticked" value="(\d+)" checked', page)
    return scene.client.post(scene.url, {"row": rows, "ticked": ticked} | fields, follow=True).text


def test_the_marked_answers_that_an_item_fits_are_ticked_in_one_step_and_undone(cast, scene):
    page = scene.client.get(scene.url + "?show=fits").text
    assert sentences(page) == ["Gusts blow."]
    assert "1<strong> → 1.5</strong>" in page
    page = save(scene, page)
    assert points_of(*scene.answers) == [1.5, 1, None]
    scene.client.post(scene.url, {"undo": re.search(r'name="undo" value="(.*?)"', page)[1]})
    assert points_of(*scene.answers) == [1, 1, None]
    assert len(sentences(scene.client.get(scene.url).text)) == 3


def test_every_row_is_decided_and_an_unmarked_answer_opens_with_its_verdict(cast, scene):
    page = scene.client.get(scene.url).text
    assert sentences(page) == ["Gusts blow.", "Air moves.", "It is warm."]
    assert sentences(save(scene, page, ticked=[scene.answers[1].pk])) == []
    assert points_of(*scene.answers) == [1, 1.5, None]
    assert scene.item.pk in judged_ticks(cast.question.pk)[scene.answers[2].pk].unticked
    Marker(scene.client, cast.question).open(scene.answers[2]).press()
    assert points_of(scene.answers[2]) == [1]


def test_the_points_can_be_kept(cast, scene):
    save(scene, scene.client.get(scene.url).text, keep_points="on")
    assert points_of(*scene.answers) == [1, 1, None]
    assert scene.item.pk in judged_ticks(cast.question.pk)[scene.answers[0].pk].ticked


def test_a_mark_given_meanwhile_is_left_alone(scene):
    page = scene.client.get(scene.url).text
    add_ticked_mark(scene.answers[2], [])
    assert "1 answer was not saved" in save(scene, page)
    assert points_of(*scene.answers) == [1.5, 1, 0]


def test_a_blind_marker_reads_whole_answers_in_their_own_order_with_nothing_ticked(cast, scene):
    scene.client.post(reverse("review_preferences", args=[cast.question.pk]), {"blind": "true"})
    page = scene.client.get(scene.url).text
    assert sentences(page) == [answer.text for answer in scene.answers]
    assert " checked" not in page and "Unsure" not in page
    assert sentences(scene.client.get(scene.url + "?show=fits").text) == []


@pytest.mark.parametrize("route", ["item_answers", "answers"])
def test_more_rows_take_no_more_queries(cast, scene, route):
    url = reverse(route, args=[scene.item.pk if route == "item_answers" else cast.question.pk])

    def count_queries():
        ScoringRequest.objects.all().delete()
        with CaptureQueriesContext(connection) as queries:
            scene.client.get(url + "?show=all")
        return len(queries)

    count_queries()
    few = count_queries()
    for answer in add_scored(cast.question, *"abcdef"):
        add_ticked_mark(answer, [scene.item])
    assert count_queries() <= few
