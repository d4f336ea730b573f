"""The product's promise, on real paragraph answers with their real marks."""

import csv
import re

from django.utils import timezone
from playwright.sync_api import expect

from grading.models import Mark, MarkKind, ScoringRequest
from grading.scoring.stopping import is_off
from tests.browser.steps import accept_with_the_reference, follow, press
from tests.cast import add_answers, add_question
from tests.datasets import dataset

QUESTIONS = ["10.2_TC", "10.3_TC", "11.3_SDN", "6.2_IPP"]
POINTS = 4  # in half points, as the real marks are in eighths
MARKS_A_REFRESH = 4  # a worker that lags behind the marker, which also keeps the test short


def add_class(assignment):
    """Gives each answer's real credit, by its id."""
    with dataset("saf_en.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    credits = {}
    for name in QUESTIONS:
        own = [row for row in rows if row["question_id"] == name]
        question = add_question(assignment, own[0]["question"], own[0]["reference"], POINTS, step="half")
        for answer, row in zip(add_answers(question, [row["answer"] for row in own]), own, strict=True):
            credits[answer.pk] = float(row["score"]) / float(row["max_score"])
    return credits


def test_following_the_advice_releases_a_real_class_with_at_most_6_per_cent_off(cast, page_of, score):
    def catch_up():
        while ScoringRequest.objects.update(due_at=timezone.now()):  # a refresh queues others for later
            score()

    cast.question.delete()
    credits = add_class(cast.assignment)
    catch_up()
    page = page_of(cast.instructor)
    page.goto("/")
    follow(page, "Mark answers")
    expect(page.locator("#outlook")).to_contain_text("Mark three answers of each question first")

    read = 0
    while (step := page.get_attribute("#outlook", "data-step")) != "done":
        if step == "accept":
            catch_up()
            follow(page, "Accept the sure answers")
            with page.expect_navigation():  # with fresh risks, the page may ask for more reading
                page.click("#standing .primary")
            accept_with_the_reference(page)
            continue
        answer_id = int(re.search(r"\d+", page.get_attribute("#mark", "action"))[0])
        page.fill("#mark [name=points]", f"{credits[answer_id] * POINTS:g}")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        read += 1
        if read % MARKS_A_REFRESH == 0:
            catch_up()

    follow(page, "Release marks")
    press(page, "Release the marks")
    expect(page.get_by_text("Regrades can be asked for until")).to_be_visible()
    marks = Mark.objects.all()
    off = sum(is_off(credits[mark.pk], float(mark.credit)) for mark in marks)
    accepted = marks.filter(kind=MarkKind.BULK).count()
    print(f"Of {len(credits)} answers, {read} were read, {accepted} accepted and {off} off.")
    assert len(marks) == len(credits)
    assert off <= 0.06 * len(credits)
    assert accepted >= 0.1 * len(credits)  # reading everything would also leave none off
