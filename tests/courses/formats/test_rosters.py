from decimal import Decimal

import pytest

from courses.formats.contents import Person
from courses.formats.grade_files import Grade, canvas_grades, moodle_feedback, moodle_grades
from courses.formats.messages import FormatError
from courses.formats.reader import read

from .samples import CANVAS_GRADEBOOK, read_roster, skipped

ZOE = Person("Zoé Arden", "zoe@example.edu", "0041", "Lab A")


def test_faulty_rows_are_reported():
    contents = read_roster(
        b"name,email,role,section\nBo,bo@example.edu,Teacher,\nBo,BO@example.edu,,\nAda,ada@,,\nKit,,boss,\n,,,A"
    )
    assert [person.role for person in contents.people] == ["instructor"]
    assert skipped(contents) == [
        "Row 3: Bo is already in row 2.",
        "Row 4: “ada@” is not an email address.",
        "Row 5: The role “boss” is not student, assistant or instructor.",
        "Row 6: There is no name, email or student number.",
    ]


def test_a_table_about_no_one_is_refused():
    with pytest.raises(FormatError, match="No column says who"):
        read_roster(b"section\nLab A\n")


def test_a_canvas_gradebook_keeps_the_ids_for_the_way_back():
    contents = read(CANVAS_GRADEBOOK.encode())
    zoe, bo = contents.people
    assert bo == Person("Bo Lind", "", "0042", "Lab A, Lab B", "72", "blind")
    assert skipped(contents) == ["Row 6: This is Canvas’s test student."]
    written = canvas_grades("Final Score check", Decimal(3), [Grade(zoe, Decimal("2.5")), Grade(bo)])
    assert written.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final-Score check",
        "    Points Possible,,,,,3.00",
        "Zoé Arden,71,0041,zarden,Lab A,2.50",
    ]


def test_moodle_gets_no_word_and_no_student_that_would_stop_its_import():
    unknown = [Grade(Person("Bo", email), Decimal(1)) for email in ("", " ", "=bo@example.edu")]
    written = moodle_grades("Quiz", [Grade(ZOE, excused=True), *unknown, Grade(ZOE, Decimal(0))], "email")
    assert written.decode().splitlines() == ["Email address,Quiz", "zoe@example.edu,0.00"]


def test_moodle_shows_feedback_as_it_was_typed_and_a_spreadsheet_runs_none_of_it():
    written = moodle_feedback(
        "=Quiz", [Grade(ZOE, Decimal(1), feedback="- Use <head> & \\")], "student_number"
    )
    assert written.decode().splitlines() == [
        "ID number,\u2060=Quiz,\u2060=Quiz (Feedback)",
        "0041,1.00,\u2060- Use &lt;head&gt; &amp; &#92;",
    ]
