from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.cast import add_answer, add_mark, add_question


def test_an_instructor_weights_a_course_and_a_student_sees_the_same_grade(cast, page_of):
    add_mark(cast.answer, 1)
    for week in range(1, 13):
        quiz = cast.course.assignments.create(title=f"Quiz {week}")
        question = add_question(quiz, "Why?", "Heat.")
        add_mark(add_answer(question, cast.student, "Heat."), 2)
        add_mark(add_answer(question, cast.classmate, "Cold."), 0.5)
    cast.course.assignments.update(released_at=timezone.now())

    page = page_of(cast.instructor, viewport={"width": 390, "height": 800})
    page.goto(reverse("gradebook", args=[cast.course.pk]))
    page.get_by_role("link", name="Categories and weights").click()
    page.get_by_label("Name").fill("Exam")
    page.get_by_label("Weight, in per cent").fill("60")
    page.get_by_label("Water").select_option(label="The new category")
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_text("The categories are saved.")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("main").get_by_role("link", name="Gradebook").click()
    for _ in range(2):
        page.get_by_role("link", name="Course grade").click()
    best = page.locator("tbody tr").first
    expect(best.get_by_role("rowheader")).to_have_text("Sam")
    expect(best.locator("td").last).to_have_text("70%")
    expect(best.locator("td").last).to_be_in_viewport(ratio=0.99)

    page = page_of(cast.student)
    page.goto(reverse("course", args=[cast.course.pk]))
    page.get_by_role("link", name="Your course grade").click()
    expect(page.locator(".stats dd")).to_have_text("70%")
