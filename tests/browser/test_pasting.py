from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.people import newcomer

LIST = "Zoé Martin, zoe@example.org, 42, Lab A\nBen Okafor,,,Lab B\nInes\nAna, ana@nowhere"


def test_a_pasted_list_is_checked_edited_and_added(cast, page_of):
    newcomer(cast.course, "Zoé Martin", email="zoe@exmaple.org")
    newcomer(cast.course, "Ben Okafor", section="Lab A")
    page = page_of(cast.instructor)
    page.goto(reverse("add_people", args=[cast.course.pk]))
    page.get_by_label("One person on each line").fill(LIST)
    press(page, "Preview")
    expect(page.get_by_text("“ana@nowhere” is not an email address.")).to_be_visible()
    follow(page, "Edit the list")
    expect(page.get_by_label("One person on each line")).to_have_value(LIST)
    page.get_by_label("One person on each line").fill(LIST + ".org")
    press(page, "Preview")
    page.get_by_label("Ben Okafor").select_option(label="A new person")
    press(page, "Update the preview")
    press(page, "Add people")
    expect(page.get_by_text("3 people were added.")).to_be_visible()
    expect(page.get_by_role("link", name="Ben Okafor")).to_have_text(
        ["Ben Okafor (Lab A)", "Ben Okafor (Lab B)"]
    )
