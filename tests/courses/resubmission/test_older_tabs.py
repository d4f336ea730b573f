from datetime import timedelta

import pytest

from courses.models import Assignment, Course, Enrolment, Extension, Question, Reference, User
from tests.courses.resubmission.pages import browser_of, fill, open_page

CONFLICT = "This was changed meanwhile."


@pytest.fixture
def teacher(cast):
    return browser_of(cast.instructor)


def save(browser, page, **typed):
    return browser.post(*fill(page, "Save", **typed), follow=True)


# The page, what the newer tab and the older tab type, and the row that must then hold both.
EDITS = {
    "edit_question": (["question"], {"case_sensitive": True}, {"text": "Why?"}, Question),
    "assignment_settings": (["assignment"], {"late_days": 3}, {"title": "Ice"}, Assignment),
    "course_settings": (["course"], {"time_zone": "Europe/Paris"}, {"term": "Spring"}, Course),
    "marking_settings": (["question"], {"muted_flags": ["changed-word"]}, {"outcome": "void"}, Question),
    "person": (["course", "student"], {"role": "assistant"}, {"section": "Lab B"}, Enrolment),
    "admin_account": (["user"], {"is_superuser": True}, {"name": "Samuel"}, User),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_older_tab_saves_its_own_edit_and_keeps_the_newer_one(name, cast):
    cast.student, cast.user = cast.classmate, cast.classmate.user
    path, newer, older, model = EDITS[name]
    browser, objects = browser_of(cast.admin if model is User else cast.instructor), map(vars(cast).get, path)
    objects = list(objects)
    tabs = [open_page(browser, name, *objects) for _ in range(2)]
    save(browser, tabs[0], **newer)
    assert CONFLICT not in save(browser, tabs[1], **older).text
    assert model.objects.values(*newer, *older).get(pk=objects[-1].pk) == newer | older


def test_an_edit_of_the_same_field_shows_both_texts_and_saving_again_chooses(cast, teacher):
    tabs = [open_page(teacher, "edit_question", cast.question) for _ in range(2)]
    save(teacher, tabs[0], text="Newer <text>", points="4")
    page = save(teacher, tabs[1], text="Older\r\ntext")
    assert "It is now “Newer &lt;text&gt;”" in page.text
    assert Question.objects.get().text == "Newer <text>"
    save(teacher, page)
    assert Question.objects.values_list("text", "points").get() == ("Older\ntext", 4)


def test_the_same_edit_in_two_tabs_is_no_conflict(cast, teacher):
    for tab in [open_page(teacher, "edit_question", cast.question) for _ in range(2)]:
        assert "Question 1 is saved." in save(teacher, tab, text="Why?").text


def test_text_with_line_ends_counts_as_untouched(cast, teacher):
    Question.objects.update(text="Two\nlines")
    tab = open_page(teacher, "edit_question", cast.question)
    Question.objects.update(text="Newer")
    save(teacher, tab, word_limit=9)
    assert Question.objects.values_list("text", "word_limit").get() == ("Newer", 9)


def test_references_that_were_edited_added_or_removed_meanwhile_stay_so(cast, teacher):
    first, second = cast.question.references.get(), cast.question.references.create(text="Second")
    cast.question.references.create(text="Third")
    tab = open_page(teacher, "edit_question", cast.question)
    first.delete()
    Reference.objects.filter(pk=second.pk).update(text="Second, better", percent=50)
    cast.question.references.create(text="Fourth")
    tab = teacher.post(*fill(tab, "Add another reference answer"))
    save(teacher, tab, **{"references-2-text": "Third, better", "references-3-text": "Fifth"})
    assert list(cast.question.references.order_by("pk").values_list("text", "percent")) == [
        ("Second, better", 50),
        ("Third, better", 100),
        ("Fourth", 100),
        ("Fifth", 100),
    ]


def test_text_typed_over_a_removed_reference_is_not_lost(cast, teacher):
    tab = open_page(teacher, "edit_question", cast.question)
    cast.question.references.all().delete()
    page = save(teacher, tab, **{"references-0-text": "It evaporates."})
    assert CONFLICT in page.text
    save(teacher, page)
    assert cast.question.references.get().text == "It evaporates."


def test_a_new_question_gets_the_points_that_its_page_showed(cast, teacher):
    tab = open_page(teacher, "new_question", cast.assignment)
    Question.objects.update(points=7)
    save(teacher, tab, **{"text": "How?", "references-0-text": "So."})
    assert Question.objects.get(text="How?").points == 2


def test_an_untouched_time_keeps_its_moment_after_a_change_of_zone(cast, teacher):
    tab = open_page(teacher, "assignment_settings", cast.assignment)
    Course.objects.update(time_zone="Asia/Jakarta")
    save(teacher, tab, title="Ice")
    assert Assignment.objects.values_list("title", "due_at").get() == ("Ice", cast.assignment.due_at)


def test_an_extension_granted_meanwhile_stays(cast, teacher):
    tab = open_page(teacher, "student_status", cast.assignment, cast.classmate)
    later = cast.assignment.due_at.replace(microsecond=0) + timedelta(days=2)
    cast.assignment.extensions.create(enrolment=cast.classmate, due_at=later)
    save(teacher, tab, extra_minutes=10)
    assert Extension.objects.values_list("due_at", "extra_minutes").get() == (later, 10)
