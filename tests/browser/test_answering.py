"""A student's bad day."""

from base64 import b64decode

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from courses.answering import tasks
from courses.models import Answer, Draft, LateText
from tests.browser.steps import follow, press, sign_in
from tests.cast import PASSWORD, add_question
from tests.courses.answering.tabs import ago, change, texts

SAVE = "**/answer/save/"
PAD = "**/answer/pad/?*"
NOT_KEPT = "This browser cannot keep all of your unsaved text."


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
    [stored] = page.evaluate("Object.values(localStorage).map((value) => atob(value.split(':')[1]))")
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


def test_the_next_user_cannot_restore_text_even_under_their_own_name(cast, page, page_of, url):
    left = write_and_close_offline(page, "my secret answer")
    left.goto("/")
    [[name, stored]] = left.evaluate("Object.entries(localStorage)")
    name = name.replace(f"unsent:{cast.classmate.user_id}:", f"unsent:{cast.student.user_id}:")
    other = page_of(cast.student)
    other.goto("/")
    other.evaluate("([name, stored]) => localStorage.setItem(name, stored)", [name, stored])
    with other.expect_response(PAD):
        other.goto(url)
    other.wait_for_load_state("networkidle")
    expect(box(other)).to_have_value(cast.answer.text)


def test_long_unsent_answers_outlive_a_reload_and_share_no_part_of_the_pad(cast, page):
    add_question(cast.assignment, "Why does it rain?", "Vapour condenses.")
    page.route(SAVE, lambda route: route.abort())
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    second = page.get_by_role("textbox", name="Question 2")
    box(page).fill("水" * 10_000)
    second.fill("It condenses. " * 150)
    stored = page.evaluate("Object.values(localStorage).map((value) => value.split(':'))")
    (start, size), (next_start, _) = sorted((int(at), len(b64decode(hidden))) for at, hidden in stored)
    assert next_start == start + size
    page.reload()
    expect(box(page)).to_have_value("水" * 10_000)
    expect(second).to_have_value("It condenses. " * 150)


def test_text_that_outgrows_the_pad_is_announced_until_it_is_saved(cast, page):
    add_question(cast.assignment, "Why does it rain?", "Vapour condenses.")
    page.reload()
    page.route(SAVE, lambda route: route.abort())
    page.get_by_role("textbox", name="Question 2").fill("雨" * 5000)
    write(page, "水" * 10_000)
    expect(page.get_by_text(NOT_KEPT)).to_be_visible()
    expect(page.get_by_text("Your text is kept in this browser")).to_be_hidden()
    page.unroute(SAVE)
    expect_saved(page)
    expect(page.get_by_text(NOT_KEPT)).to_be_hidden()
    assert sorted(texts(Draft, cast.classmate)) == ["水" * 10_000, "雨" * 5000]


def test_a_browser_with_full_storage_does_not_claim_to_keep_the_text(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException() } }")
    Session.objects.all().delete()
    write(page, "It evaporates")
    expect(page.get_by_text(NOT_KEPT)).to_be_visible()
    expect(page.get_by_role("alert")).not_to_contain_text("Your text is kept", use_inner_text=True)
    expect(box(page)).to_be_visible()


def test_text_whose_pad_comes_late_replaces_nothing_and_is_offered(cast, page, url):
    again = write_and_close_offline(page, "written in a tunnel")
    again.route(PAD, lambda route: route.fulfill(status=502))
    again.goto(url)
    expect(again.get_by_text("This browser holds other text of yours")).to_be_visible()
    write(again, "written afresh")
    expect_saved(again)
    with again.expect_response(lambda response: "/pad/" in response.url and response.ok):
        again.unroute(PAD)
    write(again, box(again).input_value() + "!")
    expect_saved(again)
    follow(again, "Reload")
    expect(box(again)).to_have_value("written in a tunnel")
    expect(again.get_by_role("blockquote")).to_have_text("written afresh!")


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


@pytest.mark.parametrize("locale", ["en", "fr", "id"])
def test_a_phones_buttons_do_not_move_when_a_save_fails(cast, page_of, url, locale):
    change(cast.assignment, due_at=ago(minutes=-30))
    page = page_of(cast.classmate, viewport={"width": 360, "height": 640}, locale=locale)
    page.goto(url)
    hand_in = page.locator("button.primary[name=hand_in]")
    expect(page.get_by_role("timer")).to_be_visible()
    before = hand_in.bounding_box()["x"]
    page.route(SAVE, lambda route: route.abort())
    page.get_by_role("textbox").fill("It evaporates")
    expect(page.locator("[data-status=unsaved]")).to_be_visible()
    assert hand_in.bounding_box()["x"] == before
    assert page.evaluate("document.documentElement.scrollWidth") == 360
