"""Each sample of an LMS's file gives the result that its description states."""

from decimal import Decimal

import pytest

from courses.formats.contents import Contents, Layout, Person
from courses.formats.grade_files import Grade, canvas_grades, moodle_feedback
from courses.formats.reader import columns_of, read
from courses.formats.student_rows import read_student_rows
from courses.formats.table import read_table

from .samples import lms_sample, references, scores, skipped, texts


def sample(name):
    return read(lms_sample(name))


def answers_and_blanks(contents):
    filled = [bool(answer.text) for attempt in contents.attempts for answer in attempt.answers]
    return filled.count(True), filled.count(False)


@pytest.mark.parametrize(
    ("name", "layout", "students", "questions", "latest", "every_attempt", "left_out"),
    [
        ("moodle_responses.csv", Layout.MOODLE_RESPONSES, 3, 3, (8, 1), (10, 2), 3),
        ("moodle_responses_legacy.csv", Layout.MOODLE_RESPONSES, 2, 2, (3, 1), (3, 1), 0),
        ("moodle_responses_de.csv", Layout.MOODLE_RESPONSES, 2, 2, (3, 1), (3, 1), 0),
        ("canvas_classic_student_analysis.csv", Layout.CANVAS_CLASSIC, 3, 3, (7, 1), (9, 2), 2),
        ("canvas_new_quizzes_student_analysis.csv", Layout.CANVAS_NEW, 2, 2, (3, 1), (3, 1), 0),
        ("google_forms_quiz.csv", Layout.GOOGLE_FORMS, 3, 2, (5, 1), (7, 1), 1),
        ("google_forms_linked_sheet.csv", Layout.GOOGLE_FORMS, 2, 4, (7, 1), (7, 1), 0),
        ("microsoft_forms_quiz.xlsx", Layout.MICROSOFT_FORMS, 2, 3, (5, 1), (8, 1), 1),
    ],
)
def test_answers_are_counted(name, layout, students, questions, latest, every_attempt, left_out):
    contents = sample(name)
    assert (contents.layout, len(contents.people), len(contents.questions)) == (layout, students, questions)
    assert (answers_and_blanks(contents), len(contents.skipped)) == (latest, left_out)
    whole = Contents(layout, contents.table, columns_of(contents.table)[1])
    read_student_rows(whole)
    assert answers_and_blanks(whole) == every_attempt


def test_moodle_says_why_rows_are_left_out():
    contents = sample("moodle_responses.csv")
    assert [line.split(":")[0] for line in skipped(contents)] == ["Row 2", "Row 5", "Row 7"]
    for line, cause in zip(skipped(contents), ["Another attempt", "not finished", "no attempt"], strict=True):
        assert cause in line
    assert [len(question.references) for question in contents.questions] == [0, 1, 0]
    assert [*texts(contents).values()][1][2].startswith("- ")


def test_german_moodle_has_decimal_commas():
    contents = sample("moodle_responses_de.csv")
    assert (contents.max_total, [attempt.total for attempt in contents.attempts]) == (4, [3.5, 1])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("moodle_responses_legacy.csv", "0"),
        ("google_forms_linked_sheet.csv", "N/A"),
        ("microsoft_forms_quiz.xlsx", "2"),
    ],
)
def test_answers_are_as_typed(name, answer):
    assert any(answer in answers for answers in texts(sample(name)).values())


def test_canvas_takes_the_highest_attempt_and_keeps_the_less_than_sign():
    assert sample("canvas_classic_student_analysis.csv").attempts[0].number == 2
    answer = sample("canvas_new_quizzes_student_analysis.csv").attempts[0].answers[0].text
    assert " < " in answer and "<p>" not in answer


def test_google_has_student_numbers_and_one_answer_unmarked():
    contents = sample("google_forms_quiz.csv")
    assert all(person.student_number.startswith("00") for person in contents.people)
    assert [score for row in scores(contents).values() for score in row].count(None) == 1


def test_both_canvas_gradebooks_are_the_same():
    one, other = sample("canvas_gradebook_export.csv"), sample("canvas_gradebook_export_semicolon.csv")
    assert (one.people, one.grade_columns) == (other.people, other.grade_columns)
    assert (len(one.people), [column.points for column in one.grade_columns]) == (3, [6, 4])
    assert [column.grades for column in one.grade_columns] == [[5.5, "EX", 0], [3, "", "N/A"]]


def test_moodle_participants_keep_their_groups_and_zeros():
    people = sample("moodle_participants.csv").people
    groups = [person.section.split(", ") if person.section else [] for person in people]
    assert sorted(map(len, groups)) == [0, 0, 1, 1, 1, 2]
    assert len({group for each in groups for group in each}) == 2
    assert people[0].student_number.startswith("00")


def test_moodle_xml_gives_references_and_proposals():
    contents = sample("moodle_questions.xml")
    assert (sum(question.points for question in contents.questions), len(contents.skipped)) == (7, 0)
    assert [bool(question.proposal) for question in contents.questions] == [True, False, True, False, False]
    assert "half marks" in contents.questions[0].marking_notes
    assert "half marks" not in contents.questions[0].proposal
    assert [credit for _, credit in references(contents.questions[1])] == [1, 1, 0.5, 0]


def test_qti_gives_references_and_proposals():
    contents = sample("canvas_qti12.zip")
    assert [(q.points, len(references(q)), bool(q.proposal)) for q in contents.questions] == [
        (2, 0, True),
        (1, 2, False),
        (3, 0, False),
    ]
    assert "text_only" in skipped(contents)[0] and "bank that is not in the file" in skipped(contents)[-1]


def test_the_canvas_file_is_written_as_its_sample():
    data = lms_sample("canvas_gradebook_import.csv")
    table = read_table(data)
    people = [Person(r[0], "", r[2], r[4], r[1], r[3]) for r in (row.cells for row in table.rows[1:])]
    grades = [Grade(people[0], Decimal("5.5")), Grade(people[1], excused=True), Grade(people[2], Decimal(0))]
    assert canvas_grades(table.header[-1], Decimal(6), grades).splitlines() == data.splitlines()


def test_the_moodle_file_is_written_as_its_sample():
    data = lms_sample("moodle_grade_import.csv")
    table = read_table(data)
    grades = [
        Grade(Person("", *row.cells[:2]), points, feedback=row.cells[3])
        for row, points in zip(table.rows, [Decimal("5.5"), Decimal(0), None], strict=True)
    ]
    written = read_table(moodle_feedback(table.header[2], grades, "email"))
    assert written.header == [table.header[0], *table.header[2:]]
    # The sample's other rows would erase a feedback and a grade.
    assert [row.cells for row in written.rows] == [[table.rows[0].cells[0], *table.rows[0].cells[2:]]]
