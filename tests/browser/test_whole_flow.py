"""From an empty database to released marks, against the server and worker that `make run` starts."""

import re
import shutil
from urllib.parse import urljoin

import requests
from playwright.sync_api import expect

from tests.browser.steps import accept, follow, follow_more, press, sign_in
from tests.courses.resubmission.pages import forms_in_html
from tests.people import NEW_PASSWORD
from tests.services.site import Site

REFERENCE = "Leaves make sugar from sunlight."
ZOE_WROTE = "They use sunlight to make food."
MARKS = {
    ZOE_WROTE: "3,5",
    "Sugar is made in them from light.": "4",
    "Photosynthesis, which gives the plant sugar.": "4",
    "They catch the sun.": "2",
    "They turn light into sugar.": "4",
    "Making food.": "2",
    "They give shade.": "0",
    "To look green.": "0",
    "They keep the rain off.": "0",
    "Caterpillars eat them.": "0",
}
NAMES = ["Zoe", "Ben", "Cai", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jan"]


def create_course(admin):
    follow(admin, "Manage courses")
    follow(admin, "New course")
    admin.get_by_label("Title").fill("Biology")
    admin.get_by_label("Name", exact=True).fill("Nadia")
    press(admin, "Create the course")
    press(admin, "Make a link to hand out")
    return admin.get_by_label("Link for Nadia").input_value()


def add_students(page):
    follow(page, "People")
    follow(page, "Add people")
    page.get_by_label("One person on each line").fill("\n".join(NAMES))
    press(page, "Preview")
    press(page, "Add people")
    follow(page, "Give them a way in")
    press(page, f"Make {len(NAMES)} links to hand out")
    return [page.get_by_label(f"Link for {name}").input_value() for name in NAMES]


def set_assignment(page):
    follow(page, "Shortmark")
    follow(page, "New assignment")
    page.get_by_label("Title").fill("Plants")
    press(page, "Write the first question")
    page.get_by_label("Question", exact=True).fill("What are leaves for?")
    page.get_by_label("Reference answer", exact=True).first.fill(REFERENCE)
    page.get_by_label("Points").fill("4")
    press(page, "Save")
    press(page, "Open now")


def hand_in(page, text):
    follow(page, "Start")
    page.get_by_role("textbox", name="Question 1").fill(text)
    press(page, "Hand in")
    expect(page.get_by_role("main")).to_contain_text("Handed in")


def join_and_hand_in_without_a_browser(link, username, answering_page, text):
    """The same forms, at a fraction of the cost."""
    with requests.Session() as session:
        session.trust_env = False

        def send(url, button, **typed):
            [form] = forms_in_html(session.get(url).text, url)
            address, data = form.request(form.element.select_one(button), **typed)
            return session.post(address, data | {box["name"]: text for box in form.element("textarea")})

        send(link, "button.primary", username=username, password=NEW_PASSWORD, again=NEW_PASSWORD)
        assert "Handed in" in send(answering_page, "button.primary[name=hand_in]").text


def reload_until(page, text):
    """The worker takes a moment."""
    for _ in range(120):
        if re.search(text, page.get_by_role("main").inner_text()):
            return
        page.wait_for_timeout(250)
        page.reload()
    raise AssertionError(f"{text} never appeared")


def open_answer(page, text):
    follow(page, "All answers")
    follow(page.get_by_role("listitem").filter(has=page.get_by_text(text, exact=True)), "Details")


def test_a_class_answers_and_is_marked(tmp_path, migrated_data, models, new_page):
    with Site(tmp_path) as site:
        shutil.copytree(migrated_data, site.data)
        password = re.search(r"admin +(\w+)", site.start("serve", "--no-sample").output)[1]
        address = f"http://127.0.0.1:{site.port}"
        admin, instructor, student = (new_page(address) for _ in range(3))
        admin.goto("/")
        sign_in(admin, "admin", password)
        accept(instructor, create_course(admin), "nadia")
        links = add_students(instructor)
        set_assignment(instructor)
        zoe, ben, *others = zip(NAMES, links, MARKS, strict=True)
        for name, link, text in ben, zoe:  # Zoe stays signed in
            student.context.clear_cookies()
            accept(student, link, name.lower())
            hand_in(student, text)
        for name, link, text in others:
            join_and_hand_in_without_a_browser(link, name.lower(), urljoin(student.url, "../answer/"), text)

        follow(instructor, "Shortmark")
        follow(instructor, "Mark answers")
        follow(instructor, "Only this question")
        open_answer(instructor, ZOE_WROTE)
        reload_until(instructor, r"\(STS\): 0\.\d\d")
        expect(instructor.get_by_role("main")).to_contain_text(REFERENCE)
        expect(instructor.locator("mark", has_text="sunlight")).to_have_count(2)
        instructor.get_by_role("button", name=re.compile("^Accept")).click()
        for text, points in MARKS.items():
            open_answer(instructor, text)
            instructor.get_by_label("Points out of 4").fill(points)
            instructor.get_by_role("textbox", name="Comment").fill(f"Worth {points}.")
            press(instructor, f"Save {points.replace(',', '.')}")

        follow_more(instructor, "Compare")
        reload_until(instructor, r"Pearson’s r\s+0\.\d\d\s.*\s+MAE\s+\d")
        expect(instructor.locator("main svg").first).to_be_visible()

        follow(instructor, "Edit")
        instructor.get_by_label("Reference answer", exact=True).first.fill("They keep the rain off.")
        press(instructor, "Save")
        follow(instructor, "Mark")
        open_answer(instructor, "They keep the rain off.")
        reload_until(instructor, r"\(STS\): 1\.00")
        expect(instructor.get_by_label("Points out of 4")).to_have_value("0")

        follow(student, "Shortmark")
        expect(student.get_by_role("link", name="See marks")).to_have_count(0)
        follow(instructor, "Plants")
        follow(instructor, "Release marks")
        press(instructor, "Release the marks")
        student.reload()
        follow(student, "See marks")
        expect(student.get_by_role("main")).to_contain_text("3.5")
        expect(student.get_by_role("main")).to_contain_text("Worth 3,5.")
        assert "ERROR" not in site.logs
