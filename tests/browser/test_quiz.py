"""A quiz of every kind, from writing to release, on a phone's screen and with no pointer."""

from django.urls import reverse
from playwright.sync_api import expect

from courses.models import Answer
from tests.courses.answering.tabs import texts
from tests.courses.figures.images import picture

PHONE = {"width": 360, "height": 740}
NETWORK = "Three computers joined to one switch"
CODE = "while n:\n    n -= 1"


class Keyboard:
    """Reaches each control with Tab, so one that a keyboard cannot reach fails the test."""

    def __init__(self, page):
        self.page = page

    def find(self, role, name, number=0):
        return self.page.get_by_role(role, name=name, exact=True).nth(number)

    def move_to(self, target, key="Tab"):
        self.page.wait_for_load_state()
        element = target.element_handle()
        for _ in range(100):
            if element.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    def type(self, name, text, number=0):
        self.move_to(self.find("textbox", name, number))
        self.page.keyboard.insert_text(text)

    def tick(self, name, number=0, role="checkbox"):
        self.move_to(self.find(role, name, number))
        self.page.keyboard.press("Space")

    def go(self, name, role="button"):
        self.move_to(self.find(role, name))
        self.enter()

    def enter(self):
        """Leaves the page, which must have fitted the screen."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")


def add_figure(keys):
    page = keys.page
    keys.move_to(page.get_by_text("Add a figure"))
    page.keyboard.press("Enter")
    keys.move_to(page.get_by_label("Image"))
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture(size=(1200, 600))}
    page.get_by_label("Image").set_input_files(file)  # the system's own dialogue
    keys.type("What does it show?", NETWORK)
    page.keyboard.press("Enter")
    expect(page.get_by_alt_text(NETWORK)).to_be_visible()


def write_quiz(keys):
    keys.type("Title", "Networks")
    keys.enter()
    keys.type("Question", "Which shape has this network?")
    add_figure(keys)
    keys.go("Choice")  # what was typed comes along
    keys.type("Option", "A ring")
    keys.tick("Right", 1)
    keys.type("Option", "A **star**", 1)
    keys.type("Option", "A mesh of $n^2$ links", 2)
    keys.tick("Shuffle the options for each student")
    keys.go("Save and add another")

    keys.go("Choice")
    keys.type("Question", "Which are transport protocols?")
    for row, option in enumerate(["TCP", "UDP", "HTML"]):
        if option != "HTML":
            keys.tick("Right", row)
        keys.type("Option", option, row)
    keys.move_to(keys.find("radio", "One option"))
    keys.page.keyboard.press("ArrowDown")
    keys.go("Save and add another")

    keys.go("Number")
    keys.type("Question", "How long does the frame take?")
    keys.type("Value", "1.2")
    keys.type("Tolerance", "5%")
    keys.type("Unit", "ms")
    keys.go("Save and add another")

    keys.go("Exact answer")
    keys.type("Question", "Which protocol finds a hardware address?")
    keys.type("Accepted answer", "ARP")
    keys.go("Save and add another")

    keys.go("Written answer")
    keys.type("Question", "Count `n` down to zero.")
    keys.type("Reference answer", CODE)
    keys.tick("Answers are code")
    keys.go("Save")
    keys.go("Open now")


def take_quiz(keys):
    page = keys.page
    keys.go("Start", "link")
    assert page.get_by_alt_text(NETWORK).evaluate("image => image.naturalWidth") == 1200
    keys.move_to(page.get_by_role("radio").first)
    page.keyboard.press("Space")
    keys.move_to(keys.find("radio", "A star"), "ArrowDown")
    keys.tick("TCP")
    keys.type("Question 3", "1,200 microseconds")
    expect(page.get_by_text("Read as")).to_contain_text("1200 microseconds")
    keys.type("Question 4", "arp")
    keys.type("Question 5", CODE)
    keys.go("Hand in")
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()


def test_a_quiz_of_every_kind_goes_from_writing_to_release(cast, page_of, score):
    cast.assignment.delete()
    instructor, student = (Keyboard(page_of(who, viewport=PHONE)) for who in (cast.instructor, cast.student))
    instructor.page.goto(reverse("new_assignment", args=[cast.course.pk]))
    write_quiz(instructor)
    student.page.goto("/")
    take_quiz(student)
    assert texts(Answer, cast.student)[2:] == ["1,200 microseconds", "arp", CODE]
    score()

    instructor.go("Release", "link")
    expect(instructor.page.get_by_role("main")).to_contain_text("1 answer is still unmarked")
    instructor.go("Question 5", "link")
    instructor.page.wait_for_load_state()
    instructor.page.keyboard.press("2")
    instructor.enter()
    instructor.go("Networks", "link")
    instructor.go("Release", "link")
    instructor.go("Release the marks")

    student.page.reload()
    student.go("See your marks", "link")
    expect(student.page.locator(".stats dd")).to_have_text("9 / 10")
    expect(student.page.locator("section .lead")).to_have_text(["2 / 2", "1 / 2", "2 / 2", "2 / 2", "2 / 2"])
    assert student.page.get_by_alt_text(NETWORK).evaluate("image => image.naturalWidth") == 1200
