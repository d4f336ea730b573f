from decimal import Decimal

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Question
from grading.models import Mark, RubricItem, ScoringRequest, Suggestion
from tests.browser.test_review import press, shows
from tests.cast import add_item
from tests.grading.review.marker import add_scored, points_of, suggested_ticks


@pytest.fixture
def chances(cast):
    cast.answer.delete()
    group = cast.question.rubric_groups.create(name="Either", cap=1)
    return {
        add_item(cast.question, "Heat", 0.5): 0.9,
        add_item(cast.question, "Vapour", 1, group): 0.6,
        add_item(cast.question, "Gas", 1, group): 0.1,
        add_item(cast.question, "No unit", -0.25): 0.0,
    }


def open_queue(cast, page_of, **options):
    page = page_of(cast.instructor, **options)
    page.goto(reverse("review", args=[cast.question.pk]))
    return page


def test_a_rubric_is_ticked_and_extended_by_keyboard(cast, page_of, chances):
    answers = add_scored(cast.question, "one", "two", "windy", ticks=suggested_ticks(chances))
    page = open_queue(cast, page_of)
    save = page.locator("#save .figure")
    page.keyboard.press("ArrowDown")
    assert page.evaluate("String([...CSS.highlights.get('support')][0])") == "one"
    for key, total in [("e", "1.5"), ("r", "1.25"), ("q", "0.75")]:  # E is over its group's cap
        page.keyboard.press(key)
        expect(save).to_have_text(f"Save {total}")
    press(page, "a")
    shows(page, "two")
    page.keyboard.press("1")
    expect(page.locator("#adjustment")).to_have_text("Items 1.5, by hand −0.5")
    press(page, "Enter")

    shows(page, "windy")
    page.keyboard.type("cGood")
    page.keyboard.press("Escape")
    page.locator("#answer-text").select_text()
    press(page, "n", "Enter", *"0.5", "Enter")
    expect(save).to_have_text("Save 2")
    press(page, "Enter")
    assert points_of(*answers) == [0.75, 1, 2]
    assert Mark.objects.get(answer=answers[2]).comment == "Good"

    expect(page.get_by_text("Looking for the marked answers")).to_be_visible()
    added = RubricItem.objects.get(text="windy")
    Suggestion.objects.update(ticks=suggested_ticks({added: 0.6}))
    ScoringRequest.objects.all().delete()
    expect(page.locator(".outcome")).to_have_text(["0.75 → 1.25 / 2", "1 → 1.5 / 2"], use_inner_text=True)
    press(page, "ArrowDown", "Space", "Enter")
    assert points_of(*answers) == [0.75, 1.5, 2]


def test_without_scripts_save_says_when_its_figure_is_out_of_date(cast, page_of, chances):
    answers = add_scored(cast.question, "one", ticks=suggested_ticks(chances))
    page = open_queue(cast, page_of, java_script_enabled=False)
    assert page.locator("#save > span").inner_text() == "Save 1.5"
    page.get_by_label("Heat").uncheck()
    assert page.locator("#save > span").inner_text() == "Save 1.5 (changed by your ticks)"
    with page.expect_navigation():
        page.locator("#save").click()
    assert points_of(*answers) == [1]


def test_eight_items_a_paragraph_and_the_controls_fit_a_laptop(cast, page_of):
    sentence = "The sender halves its threshold and starts again slowly. "
    Question.objects.update(text=sentence * 5)
    items = [add_item(cast.question, f"{n}: {sentence}", Decimal("0.25")) for n in range(8)]
    add_scored(
        cast.question, sentence * 10, ticks=suggested_ticks(dict.fromkeys(items, 0.7), (0, 200)), risk=0.5
    )
    cast.answer.delete()
    page = open_queue(cast, page_of, viewport={"width": 1366, "height": 768})
    for part in (
        "#answer-text",
        ".item >> nth=0",
        ".item >> nth=7",
        "#save",
        "[name=comment]",
        "[data-key=s]",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
