"""The LMS is on 127.0.0.1 and Shortmark on localhost: two sites, with third-party cookies blocked."""

import shutil
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import Answer
from grading.models import Platform
from tests.browser.steps import press
from tests.cast import PASSWORD


@pytest.fixture
def page(browser, live_server, tmp_path):
    """A profile of its own, with the setting that people change."""
    preferences = tmp_path / "Default" / "Preferences"
    preferences.parent.mkdir()
    preferences.write_text('{"profile": {"cookie_controls_mode": 1, "block_third_party_cookies": true}}')
    context = browser.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        # The last undoes Playwright's own list, which turns off the storage that browsers give a frame.
        args=["--disable-gpu", "--disable-quic", "--disable-features=Translate"],
        base_url=live_server.url,
    )
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda log: "Content Security Policy" in log.text and errors.append(log.text))
    yield context.pages[0]
    context.close()
    assert not errors


def new_window(page, control):
    with page.context.expect_page() as opened:
        control.click()
    return opened.value


def sign_in(page, username):
    page.get_by_label("Username or email address").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page, "Sign in")


def test_from_registration_to_a_handed_in_answer(page, lms, cast):
    frame = page.frame_locator("iframe")
    teacher, student = lms.course.enrol("Tess Two", "Instructor"), lms.course.enrol("Ada One")

    page.goto(reverse("admin_platforms"))
    sign_in(page, "ada")
    page.get_by_label("Name").fill("Our LMS")
    page.get_by_label("Address of the LMS").fill(lms.url)
    press(page, "Make a registration address")
    page.goto(lms.admin_url(page.get_by_label("Link for Our LMS").input_value()))
    page.get_by_role("link", name="Register", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Registration closed")
    lms.tool.active = True
    page.goto(reverse("admin_platforms"))
    press(page, "Replace the key")
    press(page, "Sign out")

    # The instructor links a course of theirs and picks an assignment, inside the frame.
    page.goto(lms.course.page_url(teacher))
    page.get_by_role("link", name="Select content", exact=True).click()
    frame.get_by_text("I already have a course").click()
    planted = "() => { document.cookie = 'a=1; SameSite=None; Secure'; return document.cookie }"
    assert page.frame("tool").evaluate(planted) == ""
    window = new_window(page, frame.get_by_role("link", name="get a code"))
    sign_in(window, "ines")
    press(window, "Get a code")
    frame.get_by_label("Code").fill(window.get_by_label("Code").input_value())
    window.close()
    press(frame, "Show my courses")
    press(frame, "Link the course")
    press(frame, "Use this assignment")
    expect(frame.get_by_role("heading", name="Added Water", exact=True)).to_be_visible()

    # A student comes to the same computer, after the LMS has changed its key. The activity is framed.
    lms.rotate_keys()
    Platform.objects.update(keys_fetched_at=timezone.now() - timedelta(minutes=1))
    page.goto(lms.course.page_url(student))
    page.get_by_role("link", name="Water", exact=True).click()
    window = new_window(page, frame.get_by_role("button", name="Open Shortmark"))
    press(window, "Sign them out and continue")
    window.get_by_role("textbox").fill("The sun turns it into vapour.")
    press(window, "Hand in")
    expect(frame.get_by_role("status")).to_contain_text("open in another window")
    window.wait_for_url("**/receipt/**")
    assert Answer.objects.get(submission__enrolment__name="Ada One").text == "The sun turns it into vapour."

    # In a window of its own, one click is enough. Someone who has an account signs in to it once.
    cleo = lms.course.enrol("Cleo", email=cast.classmate.email)
    for is_first_time in (True, False):
        page.context.clear_cookies()
        page.goto(lms.course.page_url(cleo))
        window = new_window(page, page.get_by_role("link", name="New window: Water"))
        if is_first_time:
            press(window, "Sign in")
            sign_in(window, "cleo")
            press(window, "Connect")
        expect(window.get_by_text(cast.question.text)).to_be_visible()
