"""A quiz with random questions. Sam was served the first and the third of three."""

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.answering.actions.hand_ins import record_answers
from courses.formats.table import read_table
from courses.models import Assignment, Submission
from grading.models import MarkKind
from grading.results.pass_mark import near_pass_mark
from grading.results.totals import class_totals, total_of
from tests.cast import add_answer, add_mark, add_question


@pytest.fixture(autouse=True)
def unserved(cast):
    unserved = add_question(cast.assignment, "Never served?", "No.", 20)
    add_mark(add_answer(add_question(cast.assignment, "Third?", "Yes.", 4), cast.student, "Yes."), 1)
    add_mark(cast.answer, 2, kind=MarkKind.BULK)
    Submission.objects.update(served_subset=True)
    Assignment.objects.update(released_at=timezone.now(), pass_percent=50)
    return unserved


def test_no_page_shows_or_counts_a_question_that_was_not_served(cast, client_of):
    student, instructor = client_of(cast.student), client_of(cast.instructor)
    results = student.get(reverse("results", args=[cast.assignment.pk])).text
    receipt = student.get(reverse("receipt", args=[cast.assignment.pk])).text
    submission = instructor.get(reverse("submission", args=[cast.submission.pk])).text
    for page in (results, receipt, submission):
        assert "Third?" in page and "Never served?" not in page
    assert "3 / 6" in results
    assert "passes with 3 of 6" in instructor.get(reverse("release", args=[cast.assignment.pk])).text


def test_the_pass_mark_is_a_share_of_what_was_served(cast):
    assignment = Assignment.objects.get()
    [near] = near_pass_mark(assignment, class_totals(assignment))
    assert near.passes and near.distance == 0


def test_a_revision_serves_no_new_question(cast, unserved):
    record_answers(Submission.objects.get(), {cast.question.pk: "New", unserved.pk: "More"}, timezone.now())
    assert total_of(cast.assignment, cast.student).out_of == 6


def test_the_gradebook_file_says_what_each_student_is_out_of(cast, client_of, unserved):
    add_mark(add_answer(unserved, cast.classmate, "No."), 20)
    table = read_table(
        client_of(cast.instructor).get(reverse("export_gradebook", args=[cast.course.pk])).content
    )
    assert table.header[4:6] == ["Water", "Water (Out of)"]
    assert [row.cells[4:6] for row in table.rows] == [["20.00", "26.00"], ["3.00", "6.00"]]
