"""A file finds the assignment, the questions and the students that it is about, and no others."""

import pytest
from django.utils import translation

from courses.models import Answer, Assignment, Enrolment, Question
from grading.models import Mark
from grading.results.totals import total_of
from grading.transfer.exports import gradebook
from tests.cast import add_mark

SHEET = "Name,Why does ice float?,Why is the sky blue?\nBo,less dense,scattering\nAda,air,the sea\n"
HEAD = "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00,"
BO = "Lind,Bo,bo@example.org,Finished,-,2 March 2026 9:10 AM,1 min,7.00,"
ADA = "Moss,Ada,ada@example.org,Finished,-,2 March 2026 9:20 AM,1 min,3.00,"
RESPONSES = (
    f"{HEAD}Question 1,Response 1,Question 2,Response 2\n"
    f"{BO}Why?,heat,Name a gas.,neon\n{ADA}Why?,cold,Name a metal.,-\n"
)
GRADES = f"{HEAD}Q. 1 /8.00,Q. 2 /2.00\n{BO}5.00,2.00\n{ADA}3.00,-\n"


def totals(title="Quiz"):
    quiz = Assignment.objects.get(title=title)
    found = (total_of(quiz, each.enrolment) for each in quiz.submissions.order_by("pk"))
    return [(each.points, each.out_of) for each in found]


@pytest.mark.parametrize("name", ["Quiz.csv", "Another name.csv"])
def test_a_later_download_finds_its_renamed_assignment(preview, name):
    preview(SHEET).confirm()
    Assignment.objects.filter(title="Quiz").update(title="Week 1")
    assert preview(SHEET + "Kit,cold,dust\n", name).counts == {"people": 1, "answers": 2}


def test_a_file_of_several_assignments_finds_them_all_renamed(preview):
    content = "assignment,question,reference\nA,Why?,heat\nB,Why?,cold\n"
    preview(content).confirm()
    preview("Name,Why?\nBo,x").confirm()
    Assignment.objects.filter(title__in="AB").update(title="Renamed")
    assert preview(content).counts == {}


def test_a_weekly_download_of_one_name_goes_by_its_answers(preview):
    preview("Name,Q1\nBo,a").confirm(title="Week 1")
    assert preview("Name,Q1\nBo,b").counts == {"questions": 1, "answers": 1}
    assert preview("Name,Q1\nBo,a\nAda,b").counts == {"people": 1, "answers": 1}


def test_a_question_reworded_in_the_course_is_not_added_again(preview):
    preview("question,reference\nWhy?,heat\nHow?,fast\n").confirm()
    Question.objects.filter(text="Why?").update(text="Give the cause.")
    page = preview("question,reference\nWhy?,heat.\nHow?,fast\nWhen?,now\n")
    assert page.counts == {"questions": 1, "references": 1} and "“Give the cause.”" in page.text


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (SHEET, SHEET.replace("Why does ice float?", "Explain what keeps ice up.")),
        ("question,reference\nWhy ice floats,air", "question,reference\nSay why ice floats.,air"),
        ("question,points\nWhy does ice flaot?,1", "question,points\nWhy does ice float?,1"),
    ],
)
def test_a_question_reworded_in_the_file_is_not_added_again(preview, first, then):
    preview(first).confirm()
    page = preview(then)
    assert page.counts == {} and "worded differently" in page.text


def test_a_question_that_only_looks_alike_is_new(preview):
    preview("Name,Why?,What is mitosis?\nBo,x,two cells").confirm()
    page = preview("Name,Why?,What is meiosis?\nBo,x,four cells")
    assert page.counts == {"questions": 1, "answers": 1} and "much like question 2" in page.text


def test_two_files_without_names_are_different_students(preview):
    one, other = "Why?\nheat\ncold\n", "Why?\nheat\nwind\nrain\n"
    preview(one).confirm()
    preview(other).confirm()
    answers = Answer.objects.filter(question__text="Why?").values_list("submission__enrolment__name", "text")
    assert dict(answers) == {"#001": "heat", "#002": "cold", "#003": "heat", "#004": "wind", "#005": "rain"}
    assert preview(one).counts == preview(other).counts == {}
    later = preview(other + "snow\n")
    assert later.counts == {"people": 1, "answers": 1}
    assert later.update(unnamed="new").counts == {"people": 4, "answers": 4}


@pytest.mark.parametrize("content", ["Name,Why?\nBo,a\nBo,b", "name,question,answer\nBo,q,a\nBo,q,b"])
def test_rows_of_one_name_are_two_people_unless_the_instructor_says(preview, content):
    page = preview(content)
    assert page.counts["people"] == 2
    page.update(namesakes="attempts").confirm()
    assert Answer.objects.get(submission__enrolment__name__startswith="Bo").text == "b"


def test_a_missing_row_is_a_blank_unless_the_instructor_says(preview):
    content = "name,question,answer,score\nBo,q,a,1/1\nBo,p,b,1/1\nAda,q,c,1/1"
    preview(content).confirm()
    assert totals() == [(2, 2), (1, 2)]
    preview(content).update(gaps="not-served").confirm()
    assert totals() == [(2, 2), (1, 1)]


def test_our_own_columns_say_who_was_served_what(preview):
    rows = "Bo,q,a,1/1,subset,20\nAda,p,b,1/1,,20"
    preview(f"name,question,answer,score,served,lms_maximum\n{rows}").confirm()
    assert totals() == [(1, 1), (1, 2)] and Assignment.objects.get(title="Quiz").lms_maximum == 20


def test_a_canvas_gradebook_gives_the_maximum_unless_one_is_set(cast, preview):
    content = "Student,ID,SIS Login ID,Section,Water (7)\nPoints Possible,,,,{}\nBo,1,bo,A,3"
    preview(content.format(10)).confirm()
    preview(content.format(20)).confirm()
    assert Assignment.objects.get(pk=cast.assignment.pk).lms_maximum == 10


def test_the_grades_report_marks_random_questions_and_sets_their_points(preview):
    assert "Responses report first" in preview(GRADES).text
    preview(RESPONSES).confirm()
    page = preview(GRADES, "Grades.csv")
    assert page.counts == {"marks": 3} and "change from 5 to 8" in page.text
    page.confirm()
    assert totals() == [(7, 10), (3, 10)]


def test_another_draw_of_random_questions_makes_no_longer_paper(preview):
    preview(RESPONSES).confirm()
    page = preview(RESPONSES.replace("Name a gas.,neon", "Name a liquid.,oil"))
    assert "Bo Lind was served other questions" in page.text
    page.confirm()
    assert [out_of for _, out_of in totals()] == [10, 10]


def test_the_marks_of_another_attempt_reach_no_answer(preview):
    preview(RESPONSES).confirm()
    page = preview(GRADES.replace("9:10", "9:40"), "Grades.csv")
    assert page.counts == {"marks": 1} and "attempt by Bo Lind are not here" in page.text


def test_the_grades_report_changes_no_points_under_a_persons_mark(preview):
    preview(RESPONSES).confirm()
    add_mark(Answer.objects.get(text="heat"), 4)
    preview(GRADES, "Grades.csv").confirm()
    assert sorted(Mark.objects.values_list("points", "answer__question__points")) == [(2, 2), (4, 5)]


def test_the_grades_report_can_be_pointed_at_answers_that_came_another_way(preview):
    preview(SHEET.replace("Bo,", "Bo Lind,")).confirm()
    preview(GRADES, "Grades.csv").update(assignment=Assignment.objects.get(title="Quiz").pk).confirm()
    assert totals()[0] == (7, 10) and not Enrolment.objects.filter(name="Ada Moss").exists()


def test_a_dash_is_an_answer_where_the_course_says_it_is_right(preview):
    preview("question,reference\nWhy?,heat\nName a metal.,-\nName a gas.,neon").confirm()
    preview(RESPONSES).confirm()
    assert Answer.objects.get(question__text="Name a metal.").text == "-"


def test_an_unknown_header_is_a_question(preview):
    page = preview("Student,Question,Model answer,What they wrote,Mark\nBo,Why?,heat,cold,1")
    assert "What do these columns hold?" in page.text and 'name="confirm"' not in page.text
    assert page.update(**{"role-3": "answer"}).counts["marks"] == 1


def test_every_column_and_row_that_is_not_read_is_shown(preview):
    text = preview("Week 1\nname,question,answer,response,Shoe\nBo,q,a,b,42").text
    assert "“Week 1” is above the header" in text and "“response” is not imported" in text
    assert "Columns that are not imported: Shoe." in text


def test_a_letter_is_not_taken_for_answers(preview):
    page = preview("Dear Dr Lind,\n\nThank you for your note.\nI will come on Monday, at ten.\n", "Note.txt")
    assert "does not look like a table" in page.text and 'name="confirm"' not in page.text


@pytest.mark.parametrize("language", ["en", "fr", "id"])
def test_our_own_gradebook_is_not_taken_for_answers(cast, preview, language):
    with translation.override(language):
        content = gradebook(cast.course, "csv")
    page = preview(content)
    assert page.counts == {} and "This is a gradebook" in page.text
