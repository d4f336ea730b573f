"""What an instructor and their assistants do to mark as a team. Each step starts from any page."""

from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.grading.evidence.test_evidence import sheets_in


def open_assignment(page, assignment, *links):
    page.goto(reverse("assignment", args=[assignment.pk]))
    for name in links:
        if name == "More":
            press(page, name)
            continue
        with page.expect_navigation():
            follow(page, name)


def pick_practice_set(page, assignment):
    """Takes the answers that are offered. Says how many."""
    open_assignment(page, assignment, "More", "Calibration", "Pick answers")
    press(page, "Add the ticked answers")
    expect(page.get_by_role("heading", name="Calibration")).to_be_visible()
    return page.get_by_role("button", name="Remove").count()


def type_points(page, points_for):
    """`points_for` takes the answer's text."""
    page.get_by_label("Points out of").fill(str(points_for(page.locator("#answer").inner_text())))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def calibrate(page, assignment, points_for):
    """Ends on the assistant's own results."""
    open_assignment(page, assignment, "Start the calibration")
    while page.locator("#mark").count():
        type_points(page, points_for)
        expect(page.get_by_role("heading", name="Practice mark")).to_be_visible()
        with page.expect_navigation():
            follow(page, "Continue")


def send_for_second_marking(page, assignment, second, first="Anyone", percent=100):
    open_assignment(page, assignment, "More", "Second marking")
    page.get_by_label("Answers marked by").select_option(label=first)
    page.get_by_label("How many").fill(str(percent))
    page.get_by_role("combobox", name="Second marker").select_option(label=second)
    press(page, "Send to the second marker")
    expect(page.get_by_role("status").first).to_contain_text("second mark")


def give_second_marks(page, assignment, points_for):
    open_assignment(page, assignment, "Give second marks")
    while page.locator("#mark").count():
        type_points(page, points_for)
    expect(page.get_by_text("No answer waits for your second mark.")).to_be_visible()


def decide_differences(page, assignment, button="Use the second mark"):
    """From the notice on the Release page. Says how many decisions it took."""
    open_assignment(page, assignment, "Release", "See the second marks", "Decide")
    count = 0
    while page.get_by_role("heading", name="Two marks for one answer").count():
        with page.expect_navigation():
            press(page, button)
        count += 1
    return count


def download_evidence(page, assignment):
    """The rows of each sheet, by its name."""
    open_assignment(page, assignment, "Release")
    with page.expect_download() as download:
        follow(page, "Download the evidence")
    return sheets_in(Path(download.value.path()).read_bytes())
