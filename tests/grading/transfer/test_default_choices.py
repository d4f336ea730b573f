"""An instructor who accepts the preview without reading it gets the right grades, or a message."""

import pytest

from courses.formats.contents import Person
from courses.formats.grade_files import Grade, moodle_feedback, moodle_grades
from courses.models import Answer, Assignment, Question
from tests.courses.formats.banks import answer, canvas, item, moodle, question

from .test_matching import ADA, BO, HEAD, totals

NUMBERED = f"{HEAD}Response 1,Response 2\n{BO}heat,neon\n{ADA}cold,tin\n"
WORDED = (
    f"{HEAD}Question 1,Response 1,Question 2,Response 2\n"
    f"{BO}Why?,heat,Name a gas.,neon\n{ADA}Why?,cold,Name a gas.,tin\n"
)


@pytest.mark.parametrize(("first", "then"), [(NUMBERED, WORDED), (WORDED, NUMBERED), (NUMBERED, NUMBERED)])
def test_another_download_of_the_same_attempts_adds_only_the_new_ones(preview, first, then):
    preview(first).confirm()
    late = then.splitlines()[-1].replace("Ada", "Kit").replace("ada", "kit")
    assert preview(then + late, "Other.csv").counts == {"people": 1, "answers": 2}


def test_equal_answers_in_another_week_are_another_quiz(preview):
    preview(NUMBERED).confirm()
    assert preview(NUMBERED.replace("2 March", "9 March"), "Other.csv").counts == {
        "questions": 2,
        "answers": 4,
    }


def test_numbered_columns_find_questions_that_came_in_another_order(preview):
    bank = moodle(
        question("multichoice", "A metal?", answer("tin", 100), answer("oak", 0)),
        question("essay", "Why?"),
        question("essay", "How?"),
        question("shortanswer", "A gas?", answer("neon", 100)),
    )
    preview(bank, "Quiz.xml").confirm()
    page = preview(f"{HEAD}Response 1,Response 2,Response 3,Response 4\n{BO}heat,neon,fast,oak\n")
    assert "Check which are the same" in page.text
    page.confirm()
    answers = dict(
        Answer.objects.filter(question__assignment__title="Quiz").values_list("question__text", "text")
    )
    assert answers.pop("A metal?").endswith("oak")
    assert answers == {"Why?": "heat", "A gas?": "neon", "How?": "fast"}


def moodle_bank(*points):
    return moodle(
        *(question("essay", f"Why {n}?").replace(">2<", f">{each}<") for n, each in enumerate(points))
    )


def canvas_bank(*points):
    field = (
        "<qtimetadata><qtimetadatafield><fieldlabel>points_possible</fieldlabel>"
        "<fieldentry>{}</fieldentry></qtimetadatafield>"
    )
    return canvas(
        *(
            item("essay", f"Why {n}?", []).replace("<qtimetadata>", field.format(each))
            for n, each in enumerate(points)
        )
    )


@pytest.mark.parametrize("bank", [moodle_bank, canvas_bank])
@pytest.mark.parametrize(("points", "void"), [(("0.0", "3"), ["Why 0?"]), (("0", "0"), [])])
def test_a_zero_point_question_counts_for_nothing_unless_none_has_points(preview, bank, points, void):
    preview(bank(*points)).confirm()
    assert [each.text for each in Question.objects.filter(outcome=Question.Outcome.VOID)] == void


def test_the_grades_report_voids_a_zero_point_question(preview):
    preview(WORDED).confirm()
    preview(f"{HEAD}Q. 1 /10.00,Q. 2 /0.00\n{BO}7.00,0.00\n{ADA}3.00,-\n", "Grades.csv").confirm()
    assert totals() == [(7, 10), (3, 10)]


def test_the_grades_report_marks_responses_whose_columns_were_moved(preview):
    preview(f"{HEAD}Response 2,Response 1\n{BO}neon,heat\n").confirm()
    preview(f"{HEAD}Q. 1 /8.00,Q. 2 /2.00\n{BO}5.00,2.00\n", "Grades.csv").confirm()
    assert Answer.objects.get(text="heat").mark.points == 5


def test_answers_never_go_into_practice_where_no_one_could_mark_them(preview):
    preview("question,reference\nWhy?,heat").confirm()
    Assignment.objects.filter(title="Quiz").update(is_practice=True)
    assert preview("question,reference\nWhy?,heat").counts == {}
    preview("Name,Why?\nBo,cold").confirm()
    assert not Answer.objects.get(text="cold").question.assignment.is_practice


def test_namesakes_with_times_keep_both_answers(preview):
    preview("Timestamp,Name,Why?\n2026-03-02 9:00,Wei,heat\n2026-03-02 9:05,Wei,cold").confirm()
    answers = Answer.objects.filter(question__text="Why?").values_list("submission__enrolment__name", "text")
    assert dict(answers) == {"Wei": "heat", "Wei (2)": "cold"}


@pytest.mark.parametrize("order", ["0123456789", "0123456789"[::-1], "0124356789", "0123456798"])
def test_new_quizzes_with_moved_columns_is_read_rightly_or_refused(preview, order):
    rows = (
        "Name,ItemID,ItemType,Why?,EarnedPoints,Status,ItemID,ItemType,How?,EarnedPoints",
        "Bo,1,essay,heat,2,Graded,2,essay,fast,1",
    )
    page = preview("\n".join(",".join(row.split(",")[int(place)] for place in order) for row in rows))
    if order == "0123456789":
        assert page.counts == {"people": 1, "questions": 2, "answers": 2, "marks": 2}
    else:
        assert "were moved or deleted" in page.text


@pytest.mark.parametrize("write", [moodle_grades, moodle_feedback])
def test_our_grade_file_for_moodle_holds_no_answers(preview, write):
    page = preview(write("Week 1", [Grade(Person(email="bo@example.org"), 7, feedback="Good")], "email"))
    assert page.counts == {"people": 1} and "This is a gradebook" in page.text


def test_a_letter_that_asks_a_question_holds_no_answers(preview):
    page = preview(
        "Dear Ms Lee,\n\nThank you, and could you send the marks?\nBest wishes,\nBo\n", "Letter.txt"
    )
    assert "does not look like a table" in page.text
