import time

from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from courses.assignments.actions import questions
from courses.models import Question
from courses.resubmission import repeats
from grading.models import Mark
from tests import people
from tests.browser.steps import press, sign_in
from tests.cast import PASSWORD


def test_a_double_click_saves_one_question(cast, page_of, monkeypatch):
    arrivals, add_question, lock = [], questions.add_question, repeats.lock

    def add_after_the_second_click(*arguments):
        for _ in range(600):
            if len(arrivals) < 2:
                time.sleep(0.1)
        add_question(*arguments)

    monkeypatch.setattr(repeats, "lock", lambda number: arrivals.append(number) or lock(number))
    monkeypatch.setattr(questions, "add_question", add_after_the_second_click)
    page = page_of(cast.instructor)
    page.goto(reverse("new_question", args=[cast.assignment.pk]))
    page.locator("[name=text]").fill("Why?")
    page.locator("[name=references-0-text]").fill("Because.")
    button = page.get_by_role("button", name="Save", exact=True)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for clicks in (1, 2):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        while len(arrivals) < clicks:
            page.wait_for_timeout(50)
    expect(page.get_by_text("Question 2 is saved.")).to_have_count(1)
    assert Question.objects.count() == 2


def test_a_reloaded_slip_still_works(cast, page_of):
    people.newcomer(cast.course)
    page = page_of(cast.instructor)
    page.goto(reverse("invite_people", args=[cast.course.pk]))
    press(page, "Make 1 slip")
    expect(page.locator(".slips code")).to_have_count(2)
    slip = page.locator(".slips code").all_inner_texts()
    page.reload()
    expect(page.locator(".slips code")).to_have_text(slip)
    assert people.who(people.sign_in(*slip))


def test_a_mark_sent_after_the_session_ended_is_saved_after_signing_in(cast, page_of):
    page = page_of(cast.assistant)
    page.goto(reverse("answer", args=[cast.answer.pk]))
    page.locator("[name=comment]").fill("Say where\nthe water goes.")
    page.locator("[name=points]").fill("1.5")
    Session.objects.all().delete()
    page.keyboard.press("Enter")
    expect(page.get_by_text("You were signed out")).to_be_visible()
    sign_in(page, "tariq", PASSWORD)
    expect(page.get_by_text("the water goes.")).to_be_visible()
    press(page, "Send it again")
    page.wait_for_url("**/review/")
    assert Mark.objects.values_list("points", "comment").get() == (1.5, "Say where\nthe water goes.")


def test_an_older_tab_shows_both_texts(cast, page_of):
    page = page_of(cast.instructor)
    page.goto(reverse("edit_question", args=[cast.question.pk]))
    Question.objects.update(text="Newer text", word_limit=9)
    page.locator("[name=text]").fill("Older text")
    press(page, "Save")
    expect(page.get_by_text("It is now “Newer text”")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_text("Question 1 is saved.")).to_be_visible()
    assert Question.objects.values_list("text", "word_limit").get() == ("Older text", 9)
