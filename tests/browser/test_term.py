"""A course with two assistants, from calibration to the evidence for an exam board."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import Assignment, Role
from grading.models import Mark, ScoringRequest
from tests.browser import team_steps as steps
from tests.browser.steps import follow, press
from tests.cast import add_answer, add_answers, add_item, add_mark, add_question, enrol
from tests.courses.answering.quiz import add_quiz
from tests.grading.copying.steps import open_report
from tests.grading.copying.texts import ORDINARY, ORIGINAL, REWORDED
from tests.grading.notices.steps import mail_after_a_while
from tests.grading.results.rows import add_scored
from tests.people import with_mail

INSTRUCTORS = {"It evaporates.": 2, "The sun does it.": 1, "Birds drink it.": 0}
TARIQS = {"It becomes a gas.": 0, "It sinks.": 0}
PHONE = {"width": 390, "height": 800}


def test_a_course_with_two_assistants_goes_through_a_term(cast, page_of, score, settings):
    with_mail(settings)
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1))
    uma = enrol(cast.course, "uma", Role.ASSISTANT)
    ines, sam = page_of(cast.instructor), page_of(cast.student, viewport=PHONE)

    mark_as_a_team(cast, ines, page_of(cast.assistant), page_of(uma))
    look_for_copies(cast, ines)
    release_and_regrade(cast, ines, sam)
    practise(cast, ines, sam, score)
    weigh_the_course(cast, page_of(cast.instructor, viewport=PHONE), sam)

    sheets = steps.download_evidence(ines, cast.assignment)
    earned = {row["text"]: float(row["earned"]) for row in sheets["marks"] if row["earned"]}
    assert earned == INSTRUCTORS | TARIQS | {"It becomes a gas.": 2, cast.answer.text: 1}
    assert sorted(row["status"] for row in sheets["second_marks"]) == ["Decided", "Within the tolerance"]
    assert len(sheets["regrades"]) == 1


def mark_as_a_team(cast, ines, tariq, uma):
    assignment = cast.assignment
    for person, marks in ((cast.instructor, INSTRUCTORS), (cast.assistant, TARIQS)):
        for answer in add_scored(cast.question, list(marks)):
            add_mark(answer, marks[answer.text], person.user)
    assert steps.pick_practice_set(ines, assignment) == 3
    steps.calibrate(tariq, assignment, lambda text: 0)
    steps.calibrate(uma, assignment, INSTRUCTORS.get)
    ines.reload()
    expect(ines.get_by_role("row", name="Tariq 3 / 3 1 Stricter by 50%")).to_be_visible()
    expect(ines.get_by_role("row", name="Uma 3 / 3 3 About the same")).to_be_visible()

    steps.send_for_second_marking(ines, assignment, "Uma", first="Tariq")
    steps.give_second_marks(uma, assignment, lambda text: 2 if "gas" in text else 0)
    assert steps.decide_differences(ines, assignment) == 1
    steps.open_assignment(ines, assignment, "More", "Compare")
    expect(ines.get_by_role("row", name="Tariq ↔ Uma 50% 50%")).to_be_visible()


def look_for_copies(cast, ines):
    answers = add_answers(cast.question, [ORIGINAL, REWORDED, *ORDINARY])
    open_report(ines, cast.assignment)
    expect(ines.get_by_text("1 pair is listed")).to_be_visible()
    one, other = (each.bounding_box() for each in ines.locator(".written").all())
    assert one["y"] == other["y"]
    assert ines.locator("mark").all_inner_texts().count("near the surface keep jostling until a") == 2
    assert not Mark.objects.filter(answer__in=answers).exists()


def release_and_regrade(cast, ines, sam):
    add_mark(cast.answer, 1, cast.instructor.user)
    steps.open_assignment(ines, cast.assignment, "Release")
    with ines.expect_navigation():
        press(ines, "Release the marks")
    assert [email.subject for email in mail_after_a_while()] == ["Water: Your marks are ready"]
    sam.goto(reverse("home"))
    follow(sam.locator("#notices"), "See marks Water")
    sam.get_by_role("link", name="Ask for a regrade").click()
    sam.get_by_label("Why should the mark change?").fill("Vapour is evaporation.")
    with sam.expect_navigation():
        press(sam, "Send the request")
    sam.goto(reverse("home"))
    expect(sam.locator("#notices")).to_have_count(0)

    assert [email.subject for email in mail_after_a_while()] == ["Water: Regrade requests are waiting"] * 3
    sam.goto(reverse("account"))
    with sam.expect_navigation():
        press(sam, "Switch emails off")
    ines.goto(reverse("home"))
    expect(ines.get_by_text("1 regrade request")).to_be_visible()
    ines.goto(reverse("regrade", args=[cast.assignment.pk, cast.answer.regrade.pk]))
    ines.get_by_label("Reply to the student").fill("Say where it goes.")
    with ines.expect_navigation():
        press(ines, "Decline")
    assert mail_after_a_while() == []
    sam.goto(reverse("home"))
    expect(sam.get_by_text("Your regrade request was decided")).to_be_visible()


def practise(cast, ines, sam, score):
    steps.open_assignment(ines, cast.assignment, "More", "Use for practice")
    for button in ("Make a practice copy", "Open now"):
        with ines.expect_navigation():
            press(ines, button)
    copy = Assignment.objects.get(is_practice=True)
    add_item(copy.questions.get(), "The water evaporates into the air", 2)
    add_quiz(copy)
    ScoringRequest.objects.all().delete()

    sam.goto(reverse("home"))
    follow(sam, "Practise")
    sam.get_by_role("textbox").fill("The water evaporates into the air.")
    with sam.expect_navigation():
        sam.keyboard.press("Tab")
        sam.keyboard.press("Enter")
    score()
    expect(sam.get_by_text("Found", exact=True)).to_be_in_viewport(timeout=20_000)
    follow(sam, "Next question")
    for city, verdict in (("Lyon", "Not right"), ("Paris", "Right")):
        sam.get_by_role("radio", name=city).check()
        with sam.expect_navigation():
            sam.keyboard.press("Enter")
        expect(sam.get_by_text(verdict, exact=True)).to_be_in_viewport()


def weigh_the_course(cast, ines, sam):
    for week in range(1, 13):
        quiz = cast.course.assignments.create(title=f"Quiz {week}", released_at=timezone.now())
        question = add_question(quiz, "Why?", "Heat.")
        add_mark(add_answer(question, cast.student, "Heat."), 2)
        add_mark(add_answer(question, cast.classmate, "Cold."), 0.5)
    ines.goto(reverse("gradebook", args=[cast.course.pk]))
    expect(ines.get_by_text("Water (practice)")).to_have_count(0)
    follow(ines, "Categories and weights")
    ines.get_by_label("Name").fill("Exam")
    ines.get_by_label("Weight, in per cent").fill("60")
    ines.get_by_label("Water").select_option(label="The new category")
    ines.get_by_label("Name").press("Enter")
    expect(ines.get_by_text("The categories are saved.")).to_be_visible()
    ines.get_by_role("button", name="Save").click()
    ines.get_by_role("main").get_by_role("link", name="Gradebook").click()
    for _ in range(2):
        ines.get_by_role("link", name="Course grade").click()
    best = ines.locator("tbody tr").first
    expect(best.get_by_role("rowheader")).to_have_text("Sam")
    expect(best.locator("td").last).to_have_text("70%")
    expect(best.locator("td").last).to_be_in_viewport(ratio=0.99)

    sam.goto(reverse("course", args=[cast.course.pk]))
    follow(sam, "Your course grade")
    expect(sam.locator(".stats dd")).to_have_text("70%")
