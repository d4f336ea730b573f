import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from courses.answering.tasks import sweep
from courses.assignments.actions.copies import copy_course
from courses.figures.actions import add_figure, figure_markdown
from courses.models import Figure, Question
from courses.models.figures import figure_names
from courses.pages.markup import to_html
from shortmark.backups.files import snapshot
from tests.courses.answering.tabs import Tab, ago, change
from tests.courses.figures.images import picture, show_figure
from tests.courses.resubmission.pages import browser_of, fill, open_page


@pytest.fixture
def sees(client_of):
    return lambda person, name: client_of(person).get(reverse("figure", args=[name])).status_code == 200


def settings_sent(cast, button, data, description="A red box"):
    client = browser_of(cast.instructor)
    typed = {"title": "Typed title", "instructions": "Look:", "figure-description": description}
    typed["figure-file"] = SimpleUploadedFile("box.png", data)
    page = client.post(*fill(open_page(client, "assignment_settings", cast.assignment), button, **typed))
    cast.assignment.refresh_from_db()
    return client, page


def test_without_javascript_a_figure_joins_what_was_typed(cast, client_of):
    client, page = settings_sent(cast, "Add to the text", picture())
    assert cast.assignment.title == "Water"
    client.post(*fill(page, "Save"))
    cast.assignment.refresh_from_db()
    assert cast.assignment.title == "Typed title"
    assert cast.assignment.instructions.startswith("Look:")
    student = client_of(cast.classmate)
    page = open_page(student, "answer_assignment", cast.assignment)
    [image] = BeautifulSoup(page.text, "html.parser").select("main img")
    reply = student.get(image["src"])
    assert (image["alt"], reply["Content-Type"], reply.content) == ("A red box", "image/png", picture())


def test_save_also_adds_a_file_that_was_chosen(cast):
    settings_sent(cast, "Save", picture())
    assert figure_names(cast.assignment.instructions) == {Figure.objects.get().name}


@pytest.mark.parametrize("button", ["Save", "Add to the text"])
@pytest.mark.parametrize(
    ("data", "description", "cause"), [(b"<svg/>", "A box", "SVG"), (picture(), " ", "Describe the image")]
)
def test_a_refusal_keeps_what_was_typed(cast, button, data, description, cause):
    _, page = settings_sent(cast, button, data, description)
    assert cause in page.text
    assert fill(page, "Save")[1]["title"] == ["Typed title"]
    assert (cast.assignment.title, Figure.objects.count()) == ("Water", 0)


def test_a_text_cannot_name_another_courses_figure_or_leave_one_undescribed(cast):
    client = browser_of(cast.instructor)
    page = open_page(client, "assignment_settings", cast.assignment)
    foreign = add_figure(cast.other_instructor.course, picture("blue"), "Theirs")
    for text, cause in [
        (foreign, "not in this course"),
        (add_figure(cast.course, picture(), ""), "Describe each"),
    ]:
        assert cause in client.post(*fill(page, "Save", instructions=text)).text


def test_any_description_comes_back_as_it_was_typed():
    description = r'a[0] "is" <b> *x* `y` $5 & \] $6 &amp; ![c](d) |'
    image = BeautifulSoup(to_html(figure_markdown("a" * 24, description)), "html.parser").img
    assert image["alt"] == description


@pytest.mark.parametrize(
    "address",
    ["https://example.org/a.png", "//example.org/a", "/health/", "data:image/png;base64,AA", "figure:../x"],
)
def test_no_other_address_is_loaded(address):
    html = to_html(f"![a map]({address})")
    assert "<img" not in html
    assert "a map" in html


def test_a_student_sees_a_figure_only_while_they_may_read_its_question(cast, sees, client_of):
    name, student = show_figure(cast.question), cast.classmate
    assert sees(student, name)
    for hidden in [
        {"opens_at": None},
        {"opens_at": ago(hours=-1)},
        {"opens_at": ago(days=1), "time_limit": 10},
    ]:
        change(cast.assignment, **hidden)
        assert not sees(student, name)
        assert sees(cast.assistant, name)
    Tab(client_of(student), student, cast.question).submit({})
    assert sees(student, name)
    change(student, dropped_at=timezone.now())
    assert not sees(student, name)


def test_a_student_who_missed_the_test_sees_its_figures_with_the_results(cast, sees):
    name = show_figure(cast.question)
    change(cast.assignment, due_at=ago(hours=1))
    assert (sees(cast.student, name), sees(cast.classmate, name)) == (True, False)
    change(cast.assignment, released_at=timezone.now())
    assert sees(cast.classmate, name)


def test_a_figure_in_the_instructions_shows_before_the_clock_starts_but_not_before_opening(cast, sees):
    text = add_figure(cast.course, picture(), "A map")
    [name] = figure_names(text)
    assert not sees(cast.classmate, name)
    change(cast.assignment, instructions=text, time_limit=10)
    assert sees(cast.classmate, name)
    change(cast.assignment, opens_at=ago(hours=-1))
    assert not sees(cast.classmate, name)


def test_naming_a_figure_in_another_course_does_not_open_it(cast, sees):
    name = show_figure(cast.question)
    cast.other_instructor.course.assignments.create(
        title="Theirs", instructions=cast.question.text, opens_at=ago(days=1)
    )
    assert not sees(cast.other_instructor, name)
    assert not sees(cast.other_student, name)


def add_option_with_a_figure(cast):
    text = add_figure(cast.course, picture("green"), "A leaf")
    options = [{"id": "a", "text": text, "credit": 1}, {"id": "b", "text": "None", "credit": 0}]
    key = {"kind": "choice", "options": options}
    Question.objects.create(assignment=cast.assignment, position=2, text="Which?", kind="choice", key=key)
    return figure_names(text).pop()


def test_a_copy_has_the_figures_in_use_and_outlives_its_source(cast, sees):
    names = {show_figure(cast.question), add_option_with_a_figure(cast)}
    add_figure(cast.course, picture("blue"), "Unused")
    assert all(sees(cast.classmate, name) for name in names)
    copy = copy_course(cast.course, "Science", "Next year", cast.instructor)
    cast.course.figures.all().delete()
    assert set(copy.figures.values_list("name", flat=True)) == names
    assert all(sees(cast.instructor, name) for name in names)


def test_a_figure_goes_two_weeks_after_its_last_use(cast):
    used = {show_figure(cast.question), add_option_with_a_figure(cast)}
    add_figure(cast.course, picture("blue"), "Unused")
    for days, count in [(13, 3), (15, 2)]:
        then = timezone.now() - timedelta(days=days)
        Figure.objects.update(used_at=then, checked_at=then)
        sweep()
        assert Figure.objects.count() == count
    assert set(Figure.objects.values_list("name", flat=True)) == used


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_figures(cast, tmp_path):
    show_figure(cast.question)
    snapshot(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT data FROM courses_figure").fetchall() == [(picture(),)]
