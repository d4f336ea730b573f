"""An open page keeps up with the server. The browser's clock is moved by hand."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courses.answering import tasks
from courses.models import Answer, Draft, Extension, Submission
from tests.browser.steps import press
from tests.browser.test_answering import SAVE, box, expect_saved, write
from tests.courses.answering.tabs import ago, change, texts

CHECK = 40_000  # milliseconds, by which a page has asked for news


@pytest.fixture
def open_page(cast, page_of):
    def open_at(route="answer_assignment"):
        page = page_of(cast.classmate)
        page.clock.install()
        page.goto(reverse(route, args=[cast.assignment.pk]))
        return page

    return open_at


def test_a_hand_in_from_another_window_is_announced_and_no_collection_is_promised(cast, open_page):
    page, other = open_page(), open_page()
    write(other, "It evaporates")
    press(other, "Hand in")
    other.wait_for_url("**/receipt/")
    page.clock.fast_forward(CHECK)
    expect(page.get_by_text("What you write here does not count until you hand in again")).to_be_visible()

    change(cast.assignment, due_at=ago())
    page.clock.fast_forward(CHECK)
    expect(page.get_by_text("Your earlier hand-in stands")).to_be_visible()
    expect(page.get_by_text("will be handed in for you")).to_be_hidden()


def test_a_final_hand_in_from_another_window_leads_to_the_receipt(cast, open_page):
    change(cast.assignment, allow_revision=False)
    page = open_page()
    Submission.objects.create(
        assignment=cast.assignment, enrolment=cast.classmate, handed_in_at=timezone.now()
    )
    page.clock.fast_forward(CHECK)
    page.wait_for_url("**/receipt/")


def test_a_moved_deadline_moves_the_clock_and_the_due_time(cast, open_page):
    page = open_page()
    change(cast.assignment, due_at=ago(hours=-2))
    page.clock.fast_forward(CHECK)
    expect(page.get_by_role("timer")).to_contain_text("Time left 1:5", use_inner_text=True)
    due = cast.assignment.due_at.isoformat(timespec="seconds")
    expect(page.locator(".terms time")).to_have_attribute("datetime", due)


def test_extra_minutes_after_time_is_up_unlock_the_page(cast, open_page):
    change(cast.assignment, due_at=ago())
    page = open_page()
    expect(box(page)).not_to_be_editable()
    Extension.objects.create(assignment=cast.assignment, enrolment=cast.classmate, extra_minutes=10)
    page.clock.fast_forward(CHECK)
    expect(box(page)).to_be_editable()
    expect(page.get_by_text("Time is up")).to_be_hidden()


def test_the_due_time_and_the_late_window_each_have_a_countdown(cast, open_page):
    change(cast.assignment, due_at=ago(minutes=-10), late_days=2)
    page = open_page()
    expect(page.get_by_role("timer")).to_contain_text("Due in", use_inner_text=True)
    change(cast.assignment, due_at=ago(seconds=1))
    page.clock.fast_forward("10:00")
    expect(page.get_by_role("timer")).to_contain_text("Late. Closes in 4", use_inner_text=True)
    expect(page.get_by_text("The due time has passed")).to_be_visible()
    expect(box(page)).to_be_editable()


def test_an_idle_page_asks_about_twice_a_minute(open_page):
    page = open_page()
    page.evaluate(
        "() => { window.requests = 0; window.fetch = async () => { requests++; throw new TypeError() } }"
    )
    page.clock.run_for("05:00")
    assert 7 <= page.evaluate("requests") <= 15
    expect(page.get_by_text("the server cannot be reached")).to_be_hidden()


def test_hanging_saves_are_reported_to_a_student_who_keeps_typing(cast, open_page):
    page = open_page()
    hanging = []
    page.route(SAVE, lambda route: hanging.append(route))
    for _ in range(6):
        box(page).press("a")
        page.clock.run_for(5000)
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    for route in hanging:  # or Playwright would wait for them after the test
        route.abort()
    page.unroute(SAVE)
    press(page, "Save")
    expect_saved(page)
    assert texts(Draft, cast.classmate) == ["aaaaaa"]


def test_the_receipt_waits_for_the_hand_in_after_time_is_up_and_then_for_more_time(cast, open_page):
    page = open_page()
    write(page, "It evaporates")
    expect_saved(page)
    change(cast.assignment, due_at=ago())
    page.goto(reverse("receipt", args=[cast.assignment.pk]))
    expect(page.get_by_role("status")).to_contain_text("Your saved answers will be handed in for you.")
    expect(page.get_by_text("Nothing is handed in yet")).to_be_hidden()

    change(cast.assignment, due_at=ago(minutes=2))
    tasks.sweep()
    with page.expect_event("load"):
        page.clock.fast_forward(CHECK)
    expect(page.get_by_role("status")).to_contain_text("Your saved answers were handed in for you.")
    assert texts(Answer, cast.classmate) == ["It evaporates"]

    Extension.objects.create(assignment=cast.assignment, enrolment=cast.classmate, extra_minutes=10)
    page.clock.fast_forward(CHECK)
    expect(page.get_by_role("link", name="Change your answers")).to_be_visible()
