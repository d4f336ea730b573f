from django.urls import reverse
from playwright.sync_api import expect

from grading.finishing.actions.spot_checks import judge
from grading.marks.content import MarkContent
from grading.models import Mark, ScoringRequest, SpotCheck
from tests.cast import add_mark
from tests.grading.results.rows import add_scored, add_suggestions, points_of, sample_of


def test_an_instructor_accepts_the_sure_answers_and_takes_them_back_when_the_check_fails(cast, page_of):
    for answer in add_scored(cast.question, 20):
        add_mark(answer, 2)
    add_scored(cast.question, 40, risk=0.01)
    add_suggestions([cast.answer], flags="negation")
    page = page_of(cast.instructor)
    page.goto(reverse("finish_assignment", args=[cast.assignment.pk]))
    expect(page.get_by_text("The suggestions are being updated")).to_be_visible()
    ScoringRequest.objects.all().delete()  # as a worker does once it is done
    page.get_by_role("button", name="Accept 40 answers").click()
    expect(page.get_by_text("40 answers were marked.")).to_be_visible()
    assert points_of([cast.answer]) == [None]

    page.get_by_role("button", name="Start the check").click()
    for done, points in enumerate(["0"] * 6):
        expect(page.get_by_text(f"{done} of 30 done")).to_be_visible()
        expect(page.get_by_label("Points")).to_be_focused()
        page.keyboard.type(points)
        page.keyboard.press("Enter")
    expect(page.get_by_text("6 of 30 done")).to_be_visible()
    for drawn in sample_of(SpotCheck.objects.get())[7:]:
        judge(drawn, cast.instructor.user, MarkContent(drawn.points))
    page.get_by_label("Points").fill("2")  # the seventh, which is now the last
    page.keyboard.press("Enter")
    expect(page.get_by_text("6 of 30 checked marks were off.")).to_be_visible()
    page.get_by_role("link", name="Decide what to do with the rest").click()
    page.get_by_role("button", name="Take back the accepted marks").click()
    expect(page.get_by_text("10 marks were removed.")).to_be_visible()
    assert Mark.objects.judged().count() == Mark.objects.count() == 50


def test_a_regrade_request_goes_from_release_to_everyone_who_wrote_the_same(cast, page_of):
    answers = add_suggestions([cast.answer]) + add_scored(cast.question, ["it turns into vapour"] * 2)
    for answer in answers:
        add_mark(answer, 1, cast.assistant.user)
    instructor, student = page_of(cast.instructor), page_of(cast.student)
    instructor.goto(reverse("release", args=[cast.assignment.pk]))
    instructor.get_by_role("button", name="Release the marks").click()
    expect(instructor.get_by_text("Regrades can be asked for until")).to_be_visible()

    student.goto(reverse("results", args=[cast.assignment.pk]))
    student.get_by_role("link", name="Ask for a regrade").click()
    student.get_by_label("Why should the mark change?").fill("Turning into vapour is evaporating.")
    student.get_by_role("button", name="Send the request").click()
    expect(student.get_by_text("Waiting")).to_be_visible()

    instructor.get_by_role("link", name="Regrades").click()
    instructor.get_by_role("link", name="Question 1").click()
    instructor.get_by_label("Points").fill("2")
    instructor.get_by_label("Reply to the student").fill("You are right.")
    instructor.get_by_role("button", name="Uphold").click()
    expect(instructor.get_by_label("2 answers now marked 1")).to_be_checked()
    instructor.get_by_role("button", name="Apply the same change").click()
    expect(instructor.get_by_text("2 answers were marked.")).to_be_visible()
    assert points_of(answers) == [2, 2, 2]

    student.reload()
    expect(student.get_by_text("You are right.")).to_be_visible()
    expect(student.get_by_text("2 / 2")).to_have_count(2)
