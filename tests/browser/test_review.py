from decimal import Decimal

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Question
from grading.models import Mark, Suggestion
from tests.grading.review.marker import add_scored, add_suggestion, points_of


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
    cast.question.rubric_items.create(text="Say where.", points=-Decimal("0.25"))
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
    press(page, "1", "c", *"bad", "Control+Enter")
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


def test_the_buttons_name_the_mark_that_they_save(cast, queue_of):
    answers = add_scored(cast.question, "one", "two", "three")
    cast.question.rubric_items.create(text="Say where.", points=-Decimal("0.75"))
    page = queue_of(cast.instructor)
    page.keyboard.press("q")
    expect(page.locator(".accept")).to_contain_text("Give 0.75 (1.5 − 0.75)")
    expect(page.locator("#save")).to_have_text("Save 1.25")
    page.keyboard.press("q")
    expect(page.locator(".accept")).to_contain_text("Accept 1.5")
    press(page, "q", "a")
    page.keyboard.type("1q")
    expect(page.locator("#save")).to_have_text("Save 0.25")
    press(page, "Enter")
    page.keyboard.press("q")
    expect(page.locator(".steps button:visible")).to_have_text(["0", "0.25", "0.75", "1.25"])
    with page.expect_navigation():
        page.get_by_role("button", name="1.25", exact=True).click()
    assert points_of(*answers) == [0.75, 0.25, 1.25]


def test_without_scripts_accept_says_that_deductions_come_off(cast, page_of):
    add_suggestion(cast.answer, 0.8)
    cast.question.rubric_items.create(text="Say where.", points=-Decimal("0.75"))
    page = page_of(cast.instructor, java_script_enabled=False)
    page.goto(reverse("answer", args=[cast.answer.pk]))
    assert page.locator(".accept > span").inner_text() == "Accept 1.5"
    page.get_by_label("Say where.").check()
    assert page.locator(".accept > span").inner_text() == "Accept 1.5 minus the deductions"


def test_an_unsaved_comment_waits_for_its_writer_alone(cast, queue_of, client_of, live_server):
    [answer] = add_scored(cast.question, "one")
    page, url = queue_of(cast.instructor), reverse("answer", args=[answer.pk])
    page.locator("[name=comment]").fill("Half a thought")
    page.goto(reverse("answers", args=[cast.question.pk]))
    page.goto(url)
    expect(page.locator("[name=comment]")).to_have_value("Half a thought")
    expect(page.get_by_text("It is not saved yet.")).to_be_visible()
    name = settings.SESSION_COOKIE_NAME
    session = client_of(cast.assistant).cookies[name].value
    page.context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
    page.goto(url)
    expect(page.locator("[name=comment]")).to_have_value("")
    assert page.evaluate("sessionStorage.length") == 0


def test_a_long_question_and_reference_leave_the_flags_and_controls_on_a_laptops_screen(cast, queue_of):
    sentence = "The sender halves its threshold and starts again slowly. "
    Question.objects.update(text=sentence * 20)
    cast.question.references.update(text=sentence * 40)
    add_scored(cast.question, "one")
    add_scored(cast.question, sentence * 10, flags="negation", risk=0.5, priority=0.4)
    for number in range(8):
        cast.question.rubric_items.create(text=f"Names step {number}.", points=-Decimal("0.25"))
    page = queue_of(cast.instructor)
    page.set_viewport_size({"width": 1366, "height": 768})
    press(page, "s")
    for part in ("#answer-text", ".flag", ".accept", "[name=comment]", "[data-key=s]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_large_classs_outlook_follows_the_page_and_moves_nothing(cast, queue_of, monkeypatch):
    monkeypatch.setattr("grading.finishing.outlook.LARGE", 1)
    add_scored(cast.question, "one", "two", risk=0.5)
    page = queue_of(cast.instructor)
    expect(page.locator("#outlook")).to_contain_text("Mark 2 more answers first")
    place = page.locator("#save").bounding_box()
    page.route("**/outlook/", lambda route: route.abort())
    page.reload()
    expect(page.locator("#outlook .placeholder")).to_be_hidden()
    assert page.locator("#save").bounding_box() == place
