from django.urls import reverse
from playwright.sync_api import expect

from grading.models import Mark
from tests.browser.steps import follow_more
from tests.grading.opinions.conftest import chat, work  # noqa: F401


def test_from_switching_on_to_a_comment_and_a_rubric(cast, page_of, chat, work):  # noqa: F811
    reason = "<b>Vapour</b> is right."
    chat.default = {"reason": reason, "percent": 100}
    page = page_of(cast.instructor)
    page.goto(reverse("course_settings", args=[cast.course.pk]))
    follow_more(page, "Language model")
    page.get_by_label("Also send").check()
    page.get_by_role("button", name="Send answers to this model").click()
    page.get_by_text("Answers with an opinion: 0").wait_for()
    work()
    page.get_by_text("Answers with an opinion: 1").wait_for()

    page.goto(reverse("answer", args=[cast.answer.pk]))
    comment = page.locator("#mark [name=comment]")
    expect(comment).to_have_value("")
    comment.fill("Good.")
    page.get_by_role("button", name="Use as the comment").dblclick()
    page.locator("#mark [name=points]").fill("2")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert Mark.objects.get().comment.splitlines() == ["Good.", reason]

    page.goto(reverse("rubric", args=[cast.question.pk]))
    page.locator(".item-row textarea").first.fill("Typed before")
    page.get_by_role("button", name="Draft with the language model").click()
    page.get_by_text("is writing a draft").wait_for()
    work()
    page.get_by_role("button", name="Add these items").click()
    expect(page.locator(".item-row textarea").nth(1)).to_have_value("The first idea")
    assert not cast.question.rubric_items.exists()
    page.locator(".confirm-bar button").click()
    page.get_by_text("The rubric is saved").wait_for()
    items = cast.question.rubric_items.values_list("text", "points")
    assert list(items) == [("Typed before", 0), ("The first idea", 1), ("The second idea", 1)]
