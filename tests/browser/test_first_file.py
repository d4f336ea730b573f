from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Course
from tests.browser.steps import follow, follow_more, press
from tests.grading.replay.test_replay import MARKED, play_all, spreadsheet


def test_from_an_empty_home_page_to_the_saving(cast, page_of, models):
    page = page_of(cast.admin, timezone_id="Asia/Jakarta")
    page.goto(reverse("home"))
    follow(page, "Try last term’s answers")
    file = {"name": "Water.csv", "mimeType": "text/csv", "buffer": spreadsheet(MARKED).read()}
    page.get_by_label("File").set_input_files(file)
    press(page, "Preview")
    press(page, "Import")
    expect(page.get_by_label("Working out how much reading")).to_be_visible()
    result = f"You would have read {play_all().read} of 60 answers."
    expect(page.get_by_role("heading", name=result)).to_be_visible()
    assert Course.objects.get(title="Last term").time_zone == "Asia/Jakarta"

    follow(page, "Open Water")
    expect(page.locator(".steps .done a")).to_have_text(["Write", "Collect", "Mark", "Finish"])
    follow_more(page, "Reading saved")
    expect(page.get_by_role("heading", name=result)).to_be_visible()
    expect(page.locator("[aria-current=step]")).to_have_text("Finish")
