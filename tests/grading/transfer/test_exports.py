import codecs

import pytest
from django.urls import reverse

from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.table import read_table
from courses.models import Answer, Assignment, Enrolment, Question, Reference, Submission
from grading.models import Mark, MarkKind, Suggestion
from grading.transfer.exports import ANSWER_COLUMNS
from grading.transfer.lms_export import grades
from tests.cast import add_answer, add_answers, add_mark, add_question


@pytest.fixture
def export(cast, instructor):
    def get(name, kind="csv"):
        owner = cast.course if name in ("gradebook", "course_answers") else cast.assignment
        response = instructor.get(reverse(f"export_{name}", args=[owner.pk]), {"format": kind})
        assert response["Content-Disposition"].startswith("attachment")
        return response.content

    return get


@pytest.fixture
def marked(cast):
    """Sam is marked, Cleo excused, one pupil unmarked and Zed missing."""
    Enrolment.objects.filter(pk=cast.student.pk).update(student_number="007", lms_ids={"lms_id": "71"})
    add_mark(cast.answer, 1.5, comment="=Nearly")
    Submission.objects.create(assignment=cast.assignment, enrolment=cast.classmate, excused=True)
    add_answers(cast.question, ["Heat."])
    Enrolment.objects.create(course=cast.course, name="Zed", email="zed@example.org")


def work_in(course):
    answers = Answer.objects.filter(question__assignment__course=course)
    return set(
        answers.values_list(
            "submission__enrolment__name", "question__points", "text", "mark__points", "mark__comment"
        )
    )


def cells(data):
    return [row.cells for row in read_table(data).rows]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_gradebook_tells_marked_excused_unmarked_and_awaited_apart(marked, export, kind):
    table = read_table(export("gradebook", kind))
    assert table.header[4:] == ["Water (/2)", "Total", "Out of", "Course grade (%)", "Student sees (%)"]
    assert [row.cells[4].rstrip("0") for row in table.rows] == ["Excused", "Unmarked", "1.5", "Not in yet"]
    assert table.rows[2].cells[2] == "007"


def test_canvas_gets_its_ids_and_no_cell_that_would_erase_a_grade(marked, export):
    assert cells(export("canvas"))[1:] == [
        ["Cleo", "", "", "cleo@example.org", "", "EX"],
        ["Sam", "71", "007", "sam@example.org", "", "1.50"],
    ]


def test_moodle_gets_no_empty_cell_and_the_page_names_who_is_left_out(cast, marked, export, instructor):
    quiet, nameless = add_answers(cast.question, ["", ""])
    Enrolment.objects.filter(submissions=quiet.submission).update(email="quiet@example.org")
    assert cells(export("moodle")) == [["quiet@example.org", "0.00"], ["sam@example.org", "1.50"]]
    assert cells(export("moodle_feedback")) == [["sam@example.org", "1.50", "1. =Nearly"]]
    page = instructor.get(reverse("export_to_lms", args=[cast.assignment.pk])).text
    assert all(f"<bdi>{name}</bdi>" in page for name in ("Cleo", "Zed", nameless.submission.enrolment.name))
    by_number = instructor.get(
        reverse("export_moodle", args=[cast.assignment.pk]), {"match": "student_number"}
    )
    assert by_number.text.splitlines() == ["ID number,Water", "007,1.50"]


@pytest.mark.parametrize(("mark", "sent"), [(15, "10.00"), (10, "6.67"), (0, "0.00")])
def test_totals_are_scaled_to_the_maximum_that_the_instructor_sets(cast, export, instructor, mark, sent):
    Question.objects.update(points=15)
    add_mark(cast.answer, mark)
    url = reverse("export_to_lms", args=[cast.assignment.pk])
    assert instructor.post(url, {"lms_maximum": "0"}).context["form"].errors
    instructor.post(url, {"lms_maximum": "10"})
    assert [row[-1] for row in cells(export("canvas"))] == ["10.00", sent]
    assert cells(export("moodle")) == [["sam@example.org", sent]]


def test_the_page_tells_the_title_that_canvas_gets(cast, export, instructor):
    Assignment.objects.update(title="Final Score")
    page = instructor.get(reverse("export_to_lms", args=[cast.assignment.pk])).text
    assert read_table(export("canvas")).header[-1] == "Final-Score" and "<bdi>Final-Score</bdi>" in page


def test_practice_is_in_no_file_of_grades(cast, marked, export, instructor):
    Assignment.objects.update(is_practice=True)
    assert b"Water" not in export("gradebook")
    for name in ("to_lms", "canvas", "moodle", "moodle_feedback"):
        assert instructor.get(reverse(f"export_{name}", args=[cast.assignment.pk])).status_code == 404


def test_answers_are_in_the_format_of_grade(cast, marked, export):
    Suggestion.objects.create(
        answer=cast.answer, revision=1, key="k", method="sts", credit=0.75, unaided_credit=0.4, flags="number"
    )
    sheet = read_answer_sheet(export("answers"))
    assert [(answer.text, answer.score) for answer in sheet.questions[0].answers] == [
        ("Heat.", None),
        (cast.answer.text, 1.5),
    ]
    sam = dict(zip(sheet.table.header, sheet.table.rows[1].cells, strict=True))
    assert (sam["auto_score"], sam["comment"], sam["flags"]) == ("0.8", "=Nearly", "number")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_answers_survive_export_and_import(cast, export, preview, client_of, kind):
    add_answers(cast.question, ["=1+1", "- first point\n- second", "<head>", "007", ""])
    add_mark(add_answer(cast.question, cast.classmate, "@home"), 0, comment="+ vague")
    data, other = export("course_answers", kind), cast.other_instructor
    assert preview(data).counts == {}
    preview(data, client=client_of(other), course=other.course).confirm()
    assert work_in(other.course) == work_in(cast.course)


def test_a_mark_that_no_one_read_is_still_unread_after_export_and_import(cast, export, preview, client_of):
    add_mark(cast.answer, 2)
    add_mark(add_answer(cast.question, cast.classmate, "Heat."), 1, kind=MarkKind.BULK)
    other = cast.other_instructor
    preview(export("course_answers"), client=client_of(other), course=other.course).confirm()
    marks = Mark.objects.filter(answer__question__assignment__course=other.course)
    assert set(marks.values_list("points", "kind")) == {(2, MarkKind.IMPORTED), (1, MarkKind.BULK)}


@pytest.mark.parametrize("language", ["fr", "id"])
def test_csv_suits_the_readers_spreadsheet_and_imports_again(
    cast, marked, export, instructor, preview, client_of, language
):
    Question.objects.update(points="2.5")
    add_answers(cast.question, ["1.5", "a;b", "a,b"])
    for_lms = export("canvas"), export("moodle_feedback")
    instructor.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert (export("canvas"), export("moodle_feedback")) == for_lms
    assert export("gradebook").startswith(codecs.BOM_UTF8) and b";007;;1,50;" in export("gradebook")
    assert b";2,50;" in export("questions") and preview(export("questions")).counts == {}
    other = cast.other_instructor
    preview(export("answers"), client=client_of(other), course=other.course).confirm()
    assert work_in(other.course) == work_in(cast.course)


def test_served_questions_and_the_lms_maximum_survive_export_and_import(cast, export, preview, client_of):
    second = add_question(cast.assignment, "Second?", "Yes.", 3)
    add_question(cast.assignment, "Third?", "Yes.", 5)
    add_answer(second, cast.student, "")
    add_mark(cast.answer, 2)
    Submission.objects.update(served_subset=True)
    add_mark(add_answer(cast.assignment.questions.last(), cast.classmate, "Yes."), 5)
    Assignment.objects.update(lms_maximum=20)
    other = cast.other_instructor
    preview(export("answers"), client=client_of(other), course=other.course).confirm()
    sent = grades(other.course.assignments.get(title="Water"))
    assert {each.name: grade.points for each, grade in sent.items()} == {"Sam": 8, "Cleo": 10, "Olga": None}


def test_questions_import_again(cast, export, preview, client_of):
    Question.objects.update(step="all", word_limit=30, case_sensitive=True)
    Reference.objects.create(question=cast.question, text="-It ||| boils.", percent=0)
    other = cast.other_instructor
    preview(export("questions"), client=client_of(other), course=other.course).confirm()
    fields = (
        "text",
        "points",
        "step",
        "word_limit",
        "case_sensitive",
        "references__text",
        "references__percent",
    )
    one, copy = (
        set(each.questions.values_list(*fields)) for each in Assignment.objects.filter(title="Water")
    )
    assert one == copy and len(copy) == 2


def test_no_export_has_more_queries_for_a_larger_class(cast, export, django_assert_max_num_queries):
    counts = {}
    for name in ("gradebook", "answers", "canvas", "moodle", "moodle_feedback"):
        with django_assert_max_num_queries(20) as queries:
            export(name)
        counts[name] = len(queries)
    add_answers(cast.question, ["Heat."] * 40)
    for name, count in counts.items():
        with django_assert_max_num_queries(count):
            export(name)


@pytest.mark.parametrize("name", ["questions", "answers"])
def test_a_reference_made_from_a_students_answer_is_not_exported(cast, export, name):
    Reference.objects.create(question=cast.question, text="In my own words", source=cast.answer)
    assert b"In my own words" not in export(name)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_what_was_imported_exports_unchanged(cast, marked, export, preview, client_of, kind):
    add_answers(cast.question, ["=1+1", "'=1", " 1,5 ", "N/A", "a\nb", "مرحبا", "-", ""])
    data, other = export("course_answers", kind), cast.other_instructor
    other.course.assignments.all().delete()
    preview(data, client=client_of(other), course=other.course).confirm()
    again = client_of(other).get(reverse("export_course_answers", args=[other.course.pk]), {"format": kind})
    first, second = (read_table(each) for each in (data, again.content))
    for row in (*first.rows, *second.rows):
        del row.cells[first.find("mark_kind")]  # an imported mark says so
    assert first == second


@pytest.mark.parametrize(("outcome", "earned"), [("full", "2.00"), ("void", "")])
def test_no_file_holds_a_comment_that_its_student_cannot_see(cast, marked, export, outcome, earned):
    Question.objects.update(outcome=outcome)
    assert b"Nearly" not in export("moodle_feedback")
    assert (
        b"Nearly" not in export("answers")
        and cells(export("answers"))[-1][ANSWER_COLUMNS.index("earned")] == earned
    )
