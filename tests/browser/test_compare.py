from django.urls import reverse
from playwright.sync_api import expect

from grading.models import MarkKind
from tests.cast import add_answers, add_mark


def test_the_figures_appear_by_themselves_when_scoring_ends(cast, page_of, score):
    for number, answer in enumerate(add_answers(cast.question, [f"It takes {n} hours." for n in range(10)])):
        add_mark(answer, number % 3, kind=MarkKind.IMPORTED)
    page = page_of(cast.instructor)
    page.goto(reverse("compare_question", args=[cast.question.pk]))
    expect(page.get_by_text("Scoring is still running")).to_be_visible()
    score()
    page.get_by_text("Exactly right").wait_for()
