import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.answering.status import status_of
from courses.models import Answer, LateText
from tests.cast import add_answers, enrol
from tests.courses.answering.tabs import ago, change, texts


def names(page):
    return [student.name for student, _ in page.context["rows"]]


def test_the_page_tells_who_started_handed_in_and_was_late(cast, instructor):
    change(cast.assignment, due_at=ago(hours=1), late_days=1)
    cast.assignment.submissions.create(enrolment=cast.classmate, started_at=ago())
    enrol(cast.course, "émile")
    change(enrol(cast.course, "dropped"), dropped_at=ago())
    expected = {
        "all": ["Cleo", "Émile", "Sam"],
        "not_started": ["Émile"],
        "started": ["Cleo"],
        "late": ["Sam"],
    }
    assert {
        show: names(instructor("submissions", cast.assignment, show=show)) for show in expected
    } == expected
    assert names(instructor("submissions", cast.assignment, q="EMI", show="?", page="9" * 30)) == ["Émile"]
    assert reverse("submission", args=[cast.submission.pk]) in instructor("submissions", cast.assignment).text


def test_the_main_button_is_to_open_until_someone_has_handed_in(cast, instructor):
    def main_buttons():
        page = BeautifulSoup(instructor("submissions", cast.assignment).text, "html.parser")
        return [button.text for button in page.select(".primary:not([popover] *)")]

    change(cast.assignment, opens_at=None)
    assert main_buttons() == ["Next: mark the answers"]
    cast.submission.delete()
    assert main_buttons() == ["Open now"]


def test_queries_do_not_grow_with_the_class(cast, instructor, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        instructor("submissions", cast.assignment)
    count = len(few)
    add_answers(cast.question, ["text"] * 60)
    with django_assert_num_queries(count):
        instructor("submissions", cast.assignment)


@pytest.mark.parametrize("who", ["student", "classmate"])
def test_late_text_is_shown_and_can_be_made_the_answer_without_a_penalty(cast, instructor, who):
    student = getattr(cast, who)
    change(cast.assignment, due_at=ago(hours=1))
    change(cast.submission, handed_in_at=ago(hours=2))
    submission, _ = cast.assignment.submissions.get_or_create(enrolment=student)
    late = submission.late_texts.create(question=cast.question, text="One more thing", arrived_at=ago())
    assert names(instructor("submissions", cast.assignment, show="kept")) == [student.name]
    assert "One more thing" in instructor("student_status", cast.assignment, student).text
    instructor("accept_late_text", late, data={})
    assert texts(Answer, student, is_current=True) == ["One more thing"]
    assert not LateText.objects.exists()
    standing = status_of(cast.assignment, student)
    assert (standing.state, standing.days_late) == ("handed_in", 0)


def test_a_draft_is_shown_only_once_the_student_has_stopped_writing(cast, instructor):
    draft = cast.submission.drafts.create(question=cast.question, text="Second thoughts", saved_at=ago())
    assert draft.text not in instructor("student_status", cast.assignment, cast.student).text
    change(cast.assignment, closed_at=ago(hours=1))
    assert draft.text in instructor("student_status", cast.assignment, cast.student).text
    instructor("accept_draft", draft, data={})
    assert texts(Answer, cast.student) == [cast.answer.text, draft.text]


def test_excusing_is_reversible(cast, instructor):
    for data, excused in [({"excuse": ""}, ["Cleo"]), ({}, [])]:
        instructor("excuse_student", cast.assignment, cast.classmate, data=data)
        assert names(instructor("submissions", cast.assignment, show="excused")) == excused


@pytest.mark.parametrize("who", ["other_student", "assistant"])
def test_only_the_courses_students_get_extensions(cast, instructor, who):
    assert instructor("student_status", cast.assignment, getattr(cast, who)).status_code == 404


def test_an_accepted_draft_no_longer_counts_as_text_not_handed_in(cast, instructor):
    draft = cast.submission.drafts.create(question=cast.question, text="It rises.", saved_at=ago())
    assert instructor("submissions", cast.assignment).context["kept"] == {cast.student.pk}
    instructor("accept_draft", draft, data={})
    assert instructor("submissions", cast.assignment).context["kept"] == set()
