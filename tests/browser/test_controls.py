"""What holds for a written answer holds for every control."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Answer, Draft, LateText
from tests.browser.steps import press
from tests.browser.test_accessibility import WCAG
from tests.browser.test_answering import expect_saved
from tests.courses.answering.quiz import add_quiz
from tests.courses.answering.tabs import ago, change, texts

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def quiz(cast):
    return add_quiz(cast.assignment)


@pytest.fixture
def url(cast, quiz):
    return reverse("answer_assignment", args=[cast.assignment.pk])


@pytest.fixture
def page(cast, page_of, url):
    page = page_of(cast.classmate, viewport=PHONE)
    page.goto(url)
    return page


def field(page, question):
    return page.get_by_role("textbox", name=str(question))


def lose_the_connection(page):
    """A closing tab's last save would slip past Playwright's routes, so its `fetch` is made to fail."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")


def test_a_choice_saves_itself_and_enter_only_saves(cast, quiz, page):
    page.get_by_label("Lyon").check()
    expect_saved(page)
    assert texts(Draft, cast.classmate) == ["[b7] Lyon"]
    press(page, "Clear my choice")
    expect(page.get_by_role("radio").first).to_be_focused()
    field(page, quiz.number).fill("3/2 ms")
    expect(page.get_by_text("Read as")).to_contain_text("1.5 ms")
    page.keyboard.press("Enter")
    expect_saved(page)
    assert (texts(Draft, cast.classmate), texts(Answer, cast.classmate)) == (["", "3/2 ms"], [])
    page.evaluate(Axe().axe_script)
    assert page.evaluate("tags => axe.run({runOnly: tags})", WCAG)["violations"] == []


def test_answers_given_offline_come_back_in_the_next_tab(cast, quiz, page, url):
    lose_the_connection(page)
    for label in ("Nice", "Neon", "Argon"):
        page.get_by_label(label).check()
    field(page, quiz.number).fill("1e3")
    field(page, quiz.code).fill("  x = 1")
    press(page, "Save")
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    page.close()
    page = page.context.new_page()
    page.goto(url)
    expect(page.get_by_label("Nice")).to_be_checked()
    expect(page.get_by_text("Read as")).to_contain_text("1000")
    expect_saved(page)
    assert set(texts(Draft, cast.classmate)) == {"[m5] Nice", "[d4] Argon\n[q2] Neon", "1e3", "  x = 1"}


@pytest.mark.parametrize(("button", "kept"), [("Use that choice", "Paris"), ("Keep my choice here", "Nice")])
def test_two_windows_that_choose_differently_ask_which_to_keep(cast, page, url, button, kept):
    other = page.context.new_page()
    other.goto(url)
    other.get_by_label("Paris").check()
    expect_saved(other)
    page.get_by_label("Nice").check()
    expect(page.locator("blockquote:visible")).to_have_text("Paris", timeout=15_000)
    press(page, button)
    expect_saved(page)
    expect(page.get_by_label(kept)).to_be_checked()
    assert kept in texts(Draft, cast.classmate)[0]


def test_a_choice_made_after_the_cut_off_is_kept_aside(cast, page):
    change(cast.assignment, due_at=ago(hours=1))
    page.get_by_label("Lyon").check()
    expect(page.get_by_text("Arrived too late ·")).to_be_visible(timeout=15_000)
    expect(page.locator("blockquote")).to_have_text("Lyon")
    assert texts(LateText, cast.classmate) == ["[b7] Lyon"]


def test_the_preview_reads_numbers_and_sends_nothing(cast, quiz, page_of):
    page = page_of(cast.instructor)
    page.goto(reverse("preview_assignment", args=[cast.assignment.pk]))
    page.get_by_label("Lyon").check()
    press(page, "Clear my choice")
    field(page, quiz.number).fill("half")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Read as")).to_contain_text("0.5")
    expect(page.get_by_label("Lyon")).not_to_be_checked()
