from django.urls import reverse
from playwright.sync_api import expect

from grading.models import Mark
from tests.grading.review.marker import points_of
from tests.grading.review.test_all_answers import scored


def test_a_page_of_answers_is_marked_by_keyboard_alone(cast, page_of):
    cast.answer.delete()
    answers = scored(cast.question, "a", "b", "c", "d")
    page = page_of(cast.assistant)
    page.goto(reverse("answers", args=[cast.question.pk], query={"sort": "answer"}))
    page.get_by_label("Points out of 2").first.focus()
    page.keyboard.type("a0.5cA bit short.")
    for key in ("Escape", "ArrowDown", "ArrowDown", "2", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("3 answers were marked.")).to_be_visible()
    assert points_of(*answers) == [1.5, 0.5, None, 2]
    assert Mark.objects.get(pk=answers[1].pk).comment == "A bit short."


def test_a_selection_is_marked_and_undone_on_a_phone_without_javascript(cast, page_of):
    cast.answer.delete()
    answers = scored(cast.question, "the sun", "sunshine", "wind")
    page = page_of(cast.assistant, java_script_enabled=False, viewport={"width": 360, "height": 700})
    page.goto(reverse("answers", args=[cast.question.pk]))
    page.get_by_role("searchbox").fill("sun")
    page.keyboard.press("Enter")
    expect(page.locator(".answer-rows > li")).to_have_count(2)
    page.get_by_label("Select all on this page").check()
    page.get_by_label("Points", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 answers were marked.")).to_be_visible()
    assert points_of(*answers) == [1, 1, None]
    page.get_by_role("button", name="Undo the last save").click()
    expect(page.get_by_text("2 marks are as they were before.")).to_be_visible()
    assert not Mark.objects.exists()
