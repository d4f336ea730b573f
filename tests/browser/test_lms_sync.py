"""The roster and the grades, as an instructor sees them, with an LMS that pages, refuses and hangs."""

from playwright.sync_api import expect

from grading.lti import calls
from tests.browser.steps import follow
from tests.cast import add_answer, add_mark
from tests.lms_links import link_assignment, link_course, link_person, work


def press(page, name):
    """The worker must not start before the form has arrived."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_roster_then_grades(cast, lms, page_of, monkeypatch):
    link_course(lms, cast.course)
    link_person(lms, cast.instructor, "Instructor")
    sam, cleo = lms.course.enrol("Sam", email=cast.student.email), link_person(lms, cast.classmate)
    ada, column = lms.course.enrol("Ada One"), link_assignment(lms, cast.assignment)
    add_mark(cast.answer, 1, comment="Say where it goes.")
    add_mark(add_answer(cast.question, cast.classmate, "It evaporates."), 2)
    lms.page_size = 2
    page = page_of(cast.instructor)
    main = page.locator("main")

    def work_until(text):
        page.wait_for_load_state()
        work()
        expect(main).to_contain_text(text, timeout=20_000)

    lms.refuse("roster", 403, after=1, times=1)
    page.goto(f"/courses/{cast.course.pk}/people/")
    follow(page, "People from the LMS")
    work_until("The last sync failed, and changed nothing. The LMS answered with status 403.")
    press(page, "Sync now")
    work_until("Test LMS listed 4 people")
    expect(page.get_by_role("row", name="Ada One")).to_contain_text("Added")
    expect(page.get_by_role("radio", name="Has work")).to_be_checked()
    press(page, "Save these choices")
    expect(page.get_by_role("row", name="Sam")).to_contain_text("Matched")
    lms.course.drop(ada)
    press(page, "Sync now")
    work_until("Test LMS listed 3 people")
    expect(page.get_by_role("row", name="Ada One")).to_contain_text("Dropped")

    page.goto(f"/assignments/{cast.assignment.pk}/release/")
    press(page, "Release the marks")
    lms.hang("scores", times=1)
    monkeypatch.setattr(calls, "TIMEOUT", 2)
    work_until("Sending has stopped. The LMS did not answer in time.")
    monkeypatch.undo()
    follow(page, "See what was sent")
    lms.refuse("scores", 422, times=1, body="This assignment is still unpublished")
    press(page, "Try again")
    work_until("status 422. This assignment is still unpublished")
    press(page, "Try again")
    work()
    expect(page.get_by_role("row", name="In the LMS")).to_have_count(2, timeout=20_000)
    assert (column.score_of(sam), column.comment_of(sam)) == (5, "1. Say where it goes.")

    follow(page, "Back to Release")
    press(page, "Withdraw the release")
    work_until("2 students have no released total here, but still have an old grade in the LMS.")
    follow(page, "See what was sent")
    press(page, "Clear the grade of Sam")
    work_until("Cleared")
    assert (column.score_of(sam), column.score_of(cleo)) == (None, 10)
