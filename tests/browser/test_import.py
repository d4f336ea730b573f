from playwright.sync_api import expect

from courses.formats.table import read_table
from grading.models import Upload
from grading.transfer import actions, tasks
from tests.courses.figures.images import picture
from tests.courses.formats.banks import MOODLE_QUIZ, question


def test_an_instructor_corrects_a_file_imports_it_and_sends_the_marks_back(cast, page_of, monkeypatch):
    monkeypatch.setattr(actions, "AT_ONCE", 0)
    page = page_of(cast.instructor)
    page.goto(f"/courses/{cast.course.pk}/files/")
    content = "Who;Email;Why does ice float?;Score\nZoé;zoe@example.edu;=less dense;1,5\n;;No one's;\n"
    file = {"name": "Ice.csv", "mimeType": "text/csv", "buffer": content.encode("cp1252")}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Row 3: There is no name")).to_be_visible()

    page.get_by_text("Check or correct the columns").click()
    page.get_by_label("Who", exact=True).select_option("name")
    page.get_by_label("Score", exact=True).select_option("score")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_label("Reference answer").fill("Ice is less dense than water.")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    tasks.import_upload(Upload.objects.get().pk)
    expect(page.get_by_role("heading", name="Ice.csv is imported")).to_be_visible()

    page.get_by_role("link", name="Import another file").click()
    page.get_by_role("link", name="For Canvas or Moodle Ice").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Moodle").click()
    assert read_table(download.value.path().read_bytes()).rows[-1].cells == ["zoe@example.edu", "1.50"]


def test_a_question_banks_preview_shows_its_kinds_and_figures(cast, page_of):
    figure = question(
        "essay",
        '<p>Name it.</p><img src="@@PLUGINFILE@@/a" alt="A bar">',
        files={"a": picture(size=(900, 200))},
    )
    bank = MOODLE_QUIZ.replace("</quiz>", figure + question("matching", "Pairs") + "</quiz>")
    page = page_of(cast.instructor, viewport={"width": 360, "height": 740})
    page.goto(f"/courses/{cast.course.pk}/files/")
    file = {"name": "Bank.xml", "mimeType": "text/xml", "buffer": bank.encode()}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_alt_text("A bar")).to_have_js_property("naturalWidth", 900)
    expect(page.get_by_role("group", name="How long?")).to_contain_text("1.2 ± 0.05 ms")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Import short answers as").select_option("written")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_role("group", name="Name Sn.")).to_contain_text("Written answer")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Bank.xml is imported")).to_be_visible()
