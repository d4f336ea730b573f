"""A student's bad day."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from courses.answering import tasks
from courses.models import Answer, Draft, LateText
from tests.browser.steps import press, sign_in
from tests.cast import PASSWORD, add_question
from tests.courses.answering.tabs import ago, change, texts

SAVE = "**/answer/save/"


@pytest.fixture
def url(cast):
    return reverse("answer_assignment", args=[cast.assignment.pk])


@pytest.fixture
def page(cast, page_of, url):
    page = page_of(cast.classmate)
    page.goto(url)
    return page


def box(page):
    return page.get_by_role("textbox", name="Question 1")


def expect_saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible(timeout=15_000)


def write(page, text):
    box(page).fill(text)
    press(page, "Save")


def write_and_close_offline(page, text):
    """A closing tab's last save would slip past Playwright's routes, so its `fetch` is made to fail."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    write(page, text)
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    page.close()
    return page.context.new_page()


def test_a_phone_without_javascript_saves_and_hands_in(cast, page_of, url):
    page = page_of(cast.classmate, java_script_enabled=False, viewport={"width": 360, "height": 640})
    page.goto(url)
    write(page, "It evaporates")
    expect(box(page)).to_have_value("It evaporates")
    press(page, "Hand in")
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()
    assert texts(Answer, cast.classmate) == ["It evaporates"]


def test_a_lost_connection_is_announced_and_loses_nothing(cast, page):
    box(page).fill("It")
    expect_saved(page)
    page.context.set_offline(True)
    box(page).fill("It evaporates")
    press(page, "Hand in")
    expect(page.get_by_role("alert")).to_contain_text("the server cannot be reached", use_inner_text=True)
    expect(page.get_by_text("Your hand-in was not confirmed")).to_be_visible()
    page.context.set_offline(False)
    expect_saved(page)
    assert (texts(Draft, cast.classmate), texts(Answer, cast.classmate)) == (["It evaporates"], [])


def test_unsent_text_outlives_its_tab_and_is_sent_when_the_server_is_back(cast, page, url):
    again = write_and_close_offline(page, "Il s'évapore 💧")
    again.route(SAVE, lambda route: route.fulfill(status=502))
    again.goto(url)
    expect(box(again)).to_have_value("Il s'évapore 💧")
    expect(again.get_by_text("Not saved", exact=True)).to_be_visible()
    again.unroute(SAVE)
    expect_saved(again)
    assert texts(Draft, cast.classmate) == ["Il s'évapore 💧"]
    assert again.evaluate("localStorage.length") == 0


def test_a_second_tab_shows_both_texts_and_the_student_chooses(cast, page, url):
    second = page.context.new_page()
    second.goto(url)
    write(second, "from the second tab")
    expect_saved(second)
    box(page).fill("from the first tab")
    press(page, "Hand in")
    expect(page.get_by_role("blockquote")).to_have_text("from the second tab")
    expect(box(page)).to_have_value("from the first tab")
    assert (texts(Draft, cast.classmate), texts(Answer, cast.classmate)) == (["from the second tab"], [])

    press(page, "Keep the text in the box")
    expect_saved(page)
    write(second, "stale in its turn")
    press(second, "Use that text")
    expect(box(second)).to_have_value("from the first tab")
    press(second, "Hand in")
    expect(second.get_by_role("heading", name="Receipt")).to_be_visible()
    assert texts(Answer, cast.classmate) == ["from the first tab"]


def test_an_expired_session_keeps_the_text_for_its_author_and_from_the_next_user(cast, page, url):
    Session.objects.all().delete()
    write(page, "my secret answer")
    expect(page.get_by_text("You were signed out")).to_be_visible()
    expect(page.locator("textarea")).to_be_hidden()
    page.get_by_role("link", name="Sign in").click()

    sign_in(page, "sam", PASSWORD)
    expect(box(page)).to_have_value(cast.answer.text)
    [stored] = page.evaluate("Object.values(localStorage).map(atob)")
    assert "secret" not in stored
    press(page, "Sign out")
    page.wait_for_url(lambda address: not address.endswith(url))

    page.goto(url)
    sign_in(page, "cleo", PASSWORD)
    expect(box(page)).to_have_value("my secret answer")
    expect_saved(page)
    assert list(Draft.objects.values_list("submission__enrolment", "text")) == [
        (cast.classmate.pk, "my secret answer")
    ]


def test_the_deadline_passes_mid_sentence(cast, page, url):
    change(cast.assignment, due_at=ago(seconds=-8))
    page.clock.install()
    page.reload()
    expect(page.get_by_role("timer")).to_be_visible()
    write(page, "The water")
    expect_saved(page)
    box(page).fill("The water turns in")
    change(cast.assignment, due_at=ago())
    page.clock.fast_forward(9000)
    expect(page.get_by_text("Time is up")).to_be_visible()
    expect(box(page)).not_to_be_editable()

    change(cast.assignment, due_at=ago(minutes=2))
    tasks.sweep()
    page.get_by_role("link", name="See your receipt").click()
    expect(page.get_by_role("blockquote")).to_have_text("The water turns in")
    assert texts(Answer, cast.classmate) == ["The water turns in"]


def test_text_that_could_not_be_sent_in_time_reaches_the_instructor(cast, page, url):
    later = write_and_close_offline(page, "written in a tunnel")
    change(cast.assignment, due_at=ago(hours=1))
    later.goto(url)
    expect(later.get_by_text("Some of your text arrived too late")).to_be_visible()
    assert (texts(LateText, cast.classmate), texts(Answer, cast.classmate)) == (["written in a tunnel"], [])


def test_the_cipher_gives_the_keystream_of_rfc_8439(page):
    stream = page.evaluate(
        """async () => {
            const { chacha20 } = await import("/static/js/chacha20.js");
            const key = Array.from({ length: 32 }, (_, byte) => byte);
            return [...chacha20(key, [0, 0, 0, 0, 0, 0, 0, 0x4a, 0, 0, 0, 0], new Uint8Array(72))];
        }"""
    )
    assert (bytes(stream[:8]).hex(), bytes(stream[64:]).hex()) == ("224f51f3401bd9e1", "69a6749f3f630f41")


def test_a_question_added_meanwhile_is_shown_before_the_hand_in_is_taken(cast, page):
    box(page).fill("It evaporates.")
    add_question(cast.assignment, "Why does it rain?", "Vapour condenses.")
    press(page, "Hand in")
    page.get_by_role("textbox", name="Question 2").fill("It condenses.")
    expect(page.get_by_text("The questions have changed")).to_be_visible()
    press(page, "Hand in")
    page.wait_for_url("**/receipt/")
    assert texts(Answer, cast.classmate) == ["It evaporates.", "It condenses."]


@pytest.mark.parametrize("has_javascript", [True, False])
def test_enter_on_the_tick_box_only_saves(cast, page_of, url, has_javascript):
    change(cast.assignment, allow_revision=False)
    page = page_of(cast.classmate, java_script_enabled=has_javascript)
    page.goto(url)
    box(page).fill("It evaporates")
    page.get_by_label("I have finished").check()
    page.keyboard.press("Enter")
    expect(
        page.get_by_text("Saved" if has_javascript else "Saved, but not handed in yet.", exact=True)
    ).to_be_visible()
    expect(box(page)).to_have_value("It evaporates")
    assert (texts(Draft, cast.classmate), texts(Answer, cast.classmate)) == (["It evaporates"], [])


@pytest.mark.parametrize("has_javascript", [True, False])
def test_a_blank_final_hand_in_is_taken_only_after_a_warning(cast, page_of, url, has_javascript):
    change(cast.assignment, allow_revision=False)
    page = page_of(cast.classmate, java_script_enabled=has_javascript)
    page.goto(url)
    page.get_by_label("I have finished").check()
    press(page, "Hand in")
    expect(page.get_by_text("All your answers are blank")).to_be_visible()
    assert not texts(Answer, cast.classmate)
    page.get_by_label("I have finished").check()
    press(page, "Hand in blank answers")
    page.wait_for_url("**/receipt/")
    assert texts(Answer, cast.classmate) == [""]


@pytest.mark.parametrize("has_javascript", [True, False])
def test_an_over_long_paste_stays_whole_and_is_refused_aloud(cast, page_of, url, has_javascript):
    page = page_of(cast.classmate, java_script_enabled=has_javascript)
    page.goto(url)
    text = "word " * 2000 + "end"
    box(page).focus()
    page.keyboard.insert_text(text)
    if not has_javascript:
        press(page, "Save")
    expect(page.get_by_text("at most 10000 characters, not 10003.")).to_be_visible()
    expect(box(page)).to_have_value(text)
    write(page, "shorter")
    expect(page.get_by_text("at most 10000 characters")).to_be_hidden()
    assert texts(Draft, cast.classmate) == ["shorter"]
