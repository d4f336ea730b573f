"""Writing and correcting answer keys in a browser."""

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Question
from grading.keys.stored import key_of
from grading.scoring.keys import Accepted, ChoiceKey, ExactKey, Option
from tests.browser.steps import follow, press
from tests.browser.test_accessibility import WCAG
from tests.cast import add_answers
from tests.grading.keys.quiz import DELAY, add_key_question, answered, points_of, work


def test_a_choice_is_written_by_keyboard_without_javascript(cast, page_of):
    page = page_of(cast.instructor, java_script_enabled=False, viewport={"width": 360, "height": 700})
    page.goto(reverse("new_question", args=[cast.assignment.pk]))
    page.get_by_label("Question", exact=True).fill("Which is largest?")
    page.get_by_role("button", name="Choice").press("Enter")
    page.get_by_role("group", name="Row 1").get_by_label("Right").focus()
    for key in ["Space", "Tab", "9", "Tab", "Tab", "Tab", "8"]:
        page.keyboard.press(key)
    page.get_by_role("button", name="Add another option").press("Enter")
    expect(page.get_by_role("group", name="Row 5").get_by_label("Option")).to_be_focused()
    assert page.locator("body").bounding_box()["width"] <= 360
    page.keyboard.type("7\n")
    expect(page.get_by_text("Question 2 is saved.")).to_be_visible()
    question = Question.objects.latest("pk")
    options = [(each.text, each.credit) for each in key_of(question).options]
    assert (question.text, options) == ("Which is largest?", [("9", 1), ("8", 0), ("7", 0)])


def test_a_number_is_marked_in_review_and_its_key_is_then_corrected(cast, page_of):
    question, answers = answered(cast, DELAY, ["1.2 ms", "1.3 ms", "just over one"])
    page = page_of(cast.instructor)
    page.goto(reverse("review", args=[question.pk]))
    expect(page.get_by_text("1.2 ± 0.05 ms")).to_be_visible()
    page.keyboard.type("1\n")
    expect(page.get_by_text("Every answer is marked")).to_be_visible()
    follow(page, "Edit")
    page.get_by_role("group", name="Row 1").get_by_label("Tolerance").fill("10%")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Saving will change 1 mark")).to_be_visible()
    press(page, "Save and mark again")
    expect(page.get_by_text("Question 1 is saved.")).to_be_visible()
    assert points_of(answers) == [2, 2, 1]


def test_the_pages_of_each_kind_are_accessible_on_a_phone_and_keep_text_as_text(cast, page_of):
    markup = "<b id=injected>bold</b>"
    keys = [ChoiceKey([Option("a", markup, 1), Option("b", "No")]), DELAY, ExactKey([Accepted(markup)])]
    cast.question.delete()
    addresses = [reverse("questions", args=[cast.assignment.pk])]
    for key in keys:
        question = add_key_question(cast.assignment, key)
        add_answers(question, ["[a]", "1.2 ms", markup, markup * 2])
        addresses += [
            reverse(name, args=[question.pk]) for name in ("edit_question", "insights", "try_question")
        ]
    work()
    page, axe = page_of(cast.instructor, viewport={"width": 360, "height": 700}), Axe()
    for address in addresses:
        page.goto(address)
        page.evaluate(axe.axe_script)
        result = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", WCAG)
        assert [(each["id"], each["nodes"][0]["html"]) for each in result["violations"]] == [], address
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        assert not page.locator("#injected").count(), address
