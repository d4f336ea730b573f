from decimal import Decimal

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from grading.models import Mark, Suggestion
from tests.grading.review.marker import add_scored, points_of


@pytest.fixture
def queue_of(cast, page_of):
    cast.answer.delete()

    def open_queue(person):
        page = page_of(person)
        page.goto(reverse("review", args=[cast.question.pk]))
        return page

    return open_queue


def press(page, *keys):
    """Press keys, the last of which leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def shows(page, text):
    expect(page.locator("#answer-text")).to_have_text(text)


def test_a_question_is_marked_by_keyboard_alone(cast, queue_of):
    answers = add_scored(cast.question, "one", "two", "three", "four", "a four", "no four")
    Suggestion.objects.filter(answer__in=answers[3:]).update(group=1)
    cast.question.saved_comments.create(text="Say where.", deduction=Decimal("0.25"))
    page = queue_of(cast.assistant)
    press(page, "a")
    shows(page, "two")
    press(page, "s")
    shows(page, "three")
    press(page, "c", *"sad", "Escape", *"0,5", "Enter")
    shows(page, "four")
    press(page, "u")
    shows(page, "three")
    assert points_of(answers[2]) == [None]
    press(page, "1", "Escape", "c", *"bad", "Control+Enter")
    press(page, "b")
    shows(page, "three")
    press(page, "s")
    press(page, "g", "Tab", "Space", "a")
    shows(page, "no four")
    press(page, "0", "Enter")
    shows(page, "two")
    press(page, "q", "Enter")
    expect(page.get_by_role("heading", name="Every answer is marked")).to_be_visible()
    assert points_of(*answers) == [1.5, 1.75, 1, 1.5, 1.5, 0]
    assert Mark.objects.get(answer=answers[2]).comment == "bad"


def test_shortcuts_can_be_switched_off(cast, queue_of):
    answers = add_scored(cast.question, "one", "two")
    page = queue_of(cast.instructor)
    page.get_by_text("Keyboard").click()
    page.get_by_label("Use single-key shortcuts").uncheck()
    page.reload()
    page.keyboard.press("a")
    page.get_by_role("button", name="0.5", exact=True).click()
    shows(page, "two")
    assert points_of(*answers) == [0.5, None]


def test_of_two_markers_who_collide_the_second_chooses(cast, queue_of):
    [answer] = add_scored(cast.question, "one")
    first, second = queue_of(cast.assistant), queue_of(cast.instructor)
    press(first, "1", "Enter")
    press(second, "c", *"Fine", "Escape", "2", "Enter")
    expect(second.locator(".score")).to_have_text(["1 / 2", "2 / 2"])
    expect(second.get_by_role("heading", name="Tariq")).to_be_visible()
    assert points_of(answer) == [1]
    second.get_by_role("button", name="Use my mark").click()
    expect(second.get_by_role("heading", name="Every answer is marked")).to_be_visible()
    assert Mark.objects.values_list("points", "comment").get() == (2, "Fine")
