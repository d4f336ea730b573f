from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import add_mark
from tests.grading.corrections.test_changed_suggestions import correct
from tests.grading.review.marker import add_scored, points_of


def test_an_untick_survives_a_review_and_enter_accepts_only_what_is_ticked(cast, page_of):
    answers = add_scored(cast.question, "It boils", "It sinks", "The sun drinks it")
    for answer in answers:
        add_mark(answer, 1.5, cast.instructor.user, kind="accepted")
    correct(answers)
    page = page_of(cast.instructor)
    page.goto(reverse("accept_again", args=[cast.question.pk]))
    page.get_by_label("It boils").uncheck()
    page.get_by_role("button", name="Review").nth(1).click()
    page.locator("input[name=points]").press("Enter")
    expect(page.get_by_label("It boils")).not_to_be_checked()
    expect(page.get_by_label("It sinks")).to_have_count(0)
    page.get_by_label("It boils").press("Enter")
    expect(page.get_by_text("1 mark was updated.")).to_be_visible()
    assert points_of(*answers) == [1.5, 1.5, 0.5]
