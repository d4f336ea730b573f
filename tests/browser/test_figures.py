import pytest
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Figure
from tests.browser.steps import press
from tests.courses.figures.images import picture

PASTE = """(field, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


@pytest.fixture
def url(cast):
    return reverse("assignment_settings", args=[cast.assignment.pk])


def choose(page, data):
    page.get_by_label("Image").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": data})


def test_a_pasted_image_goes_where_the_cursor_was_and_fits_a_phone(cast, page_of, url):
    page = page_of(cast.instructor, viewport={"width": 360, "height": 740})
    page.goto(url)
    text = page.get_by_label("Instructions")
    text.fill("Before.After.")
    text.evaluate("field => field.setSelectionRange(7, 7)")
    text.evaluate(PASTE, list(picture(size=(1600, 400))))
    expect(page.get_by_label("What does it show?")).to_be_focused()
    press(page, "Save")  # it asks for the description, and keeps the image
    page.keyboard.type("A red bar")
    page.keyboard.press("Enter")
    expect(page.get_by_alt_text("A red bar")).to_be_visible()
    expect(text).to_have_value(f"Before.\n\n![A red bar](figure:{Figure.objects.get().name})\n\nAfter.")
    press(page, "Save")
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    page.goto(reverse("preview_assignment", args=[cast.assignment.pk]))
    assert page.get_by_alt_text("A red bar").evaluate("each => [each.naturalWidth, each.width]") == [
        1600,
        328,
    ]


def test_a_refusal_or_a_lost_connection_says_why_and_keeps_the_text(cast, page_of, url):
    page = page_of(cast.instructor)
    page.goto(url)
    page.get_by_label("Instructions").fill("Typed")
    page.get_by_text("Add a figure").click()
    choose(page, bytes(10 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("larger than 10 MB")
    choose(page, b"<svg/>")
    press(page, "Add to the text")
    expect(page.get_by_role("alert")).to_contain_text("Describe the image")
    page.get_by_label("What does it show?").fill("A map")
    press(page, "Add to the text")
    expect(page.get_by_role("alert")).to_contain_text("SVG")
    page.context.set_offline(True)
    press(page, "Add to the text")
    expect(page.get_by_role("alert")).to_contain_text("The image was not added")
    expect(page.get_by_label("Instructions")).to_have_value("Typed")


def test_a_figure_is_added_without_javascript(cast, page_of, url):
    page = page_of(cast.instructor, java_script_enabled=False)
    page.goto(url)
    page.get_by_label("Instructions").fill("Typed")
    page.get_by_text("Add a figure").click()
    choose(page, picture())
    page.get_by_label("What does it show?").fill("A map")
    press(page, "Add to the text")
    page.wait_for_load_state()
    expect(page.get_by_label("What does it show?")).to_have_value("")
    expect(page.get_by_label("Instructions")).to_have_value(
        f"Typed\n\n![A map](figure:{Figure.objects.get().name})"
    )
