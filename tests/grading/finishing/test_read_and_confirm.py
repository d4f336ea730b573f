import re

import pytest
from django.urls import reverse

from courses.models import Question
from grading.finishing.actions.spot_checks import start_check
from grading.models import Mark, Suggestion
from tests.cast import add_mark
from tests.grading.results.rows import add_scored, points_of, sample_of, scope_of


@pytest.fixture
def url(cast):
    return reverse("read_all", args=[cast.question.pk])


def fields_of(page):
    return dict(re.findall(r'name="((?:points|seen)\d+)"[^>]*? value="([^"]*)"', page.text))


def test_confirming_marks_what_was_filled_in_and_equal_answers_once(cast, client_of, url):
    low, high, equal, changed = add_scored(
        cast.question, ["Magic", "It dries", "it dries.", "Sun"], [0, 1, 1, 0.5]
    )
    [flagged] = add_scored(cast.question, ["It does not dry"], flags="negation")
    [by_sts] = add_scored(cast.question, ["Heat"], method="sts")
    client = client_of(cast.assistant)
    page = client.get(url)
    assert page.text.index("It dries") < page.text.index("Sun") < page.text.index("Magic")
    client.post(url, fields_of(page) | {f"points{changed.pk}": "0,5"})
    assert points_of([low, high, equal, changed]) == [0, 2, 2, 0.5]
    assert points_of([flagged, by_sts, cast.answer]) == [None] * 3
    kinds = list(Mark.objects.order_by("pk").values_list("kind", "is_copy"))
    assert kinds == [("accepted", False), ("accepted", False), ("accepted", True), ("typed", False)]


def test_what_changed_while_the_page_was_open_is_respected(cast, client_of, url):
    marked, rescored = add_scored(cast.question, 2, 0.75)
    client = client_of(cast.instructor)
    fields = fields_of(client.get(url, headers={"accept-language": "fr"}))
    add_mark(marked, 0)
    Suggestion.objects.update(credit=0.1)
    [unseen] = add_scored(cast.question, 1)
    assert "1 answer was marked or revised meanwhile" in client.post(url, fields, follow=True).text
    assert points_of([marked, rescored, unseen]) == [0, 1.5, None]
    assert Mark.objects.get(pk=rescored.pk).seen_credit == 0.75


def test_one_bad_number_saves_nothing_and_keeps_what_was_typed(cast, client_of, url):
    one, other = add_scored(cast.question, 2)
    page = client_of(cast.instructor).post(url, {f"points{one.pk}": "1", f"points{other.pk}": "7"})
    assert "Give from 0 to 2" in page.text and fields_of(page)[f"points{one.pk}"] == "1"
    assert not Mark.objects.exists()


def test_an_open_sample_stays_off_the_page(cast, client_of, url):
    add_scored(cast.question, 30)
    check = start_check(scope_of(cast.question), 10, 20)
    fields = fields_of(client_of(cast.instructor).get(url))
    assert len(fields) == 2 * 21
    assert not any(f"points{drawn.pk}" in fields for drawn in sample_of(check))


def test_points_typed_out_of_two_are_not_saved_out_of_ten(cast, client_of, url):
    add_scored(cast.question, 1)
    client = client_of(cast.instructor)

    def sent_from(page):
        return fields_of(page) | {"out_of": re.search(r'name="out_of" value="(.*?)"', page.text)[1]}

    fields = sent_from(client.get(url, headers={"accept-language": "fr"}))
    Question.objects.update(points=10)
    page = client.post(url, fields)
    assert "points have changed" in page.text and not Mark.objects.exists()
    client.post(url, sent_from(page))
    assert Mark.objects.get().out_of == 10


def test_a_large_class_scored_by_sts_alone_is_not_called_small(cast, client_of):
    add_scored(cast.question, 60, method="sts")
    page = client_of(cast.instructor).get(reverse("finish_question", args=[cast.question.pk])).text
    assert "these answers need reading" in page and "So few" not in page and "Accept the rest" not in page
