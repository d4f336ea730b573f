from decimal import Decimal

import pytest

from courses.formats.contents import Person
from courses.formats.grade_files import Grade, canvas_grades, moodle_grades
from courses.formats.messages import FormatError
from courses.formats.rosters import read_pasted, read_roster

from .samples import CANVAS_GRADEBOOK, skipped

ZOE = Person("Zoé Arden", "zoe@example.edu", "0041", "Lab A")


@pytest.mark.parametrize(
    "text",
    [
        "Zoé Arden, Zoe@example.edu, 0041, Lab A",
        "Zoé Arden <zoe@example.edu>; 0041; Lab A",
        "0041\tzoe@example.edu\tZoé Arden\tLab A",
        "First name,Last name,ID number,Email address,Groups,Phone\nZoé,Arden,0041,zoe@example.edu,Lab A,1",
    ],
)
def test_a_person_reads_the_same_pasted_or_uploaded(text):
    assert read_pasted(text).people == read_roster(text.encode()).people == [ZOE]


def test_a_list_may_be_names_alone_or_a_line_of_addresses():
    people = read_pasted('Bo Lind\n\nMoss, Ada\n"Arden, Zoé" <zoe@example.edu>, kit@example.edu').people
    assert [(person.name, person.email) for person in people] == [
        ("Bo Lind", ""),
        ("Moss, Ada", ""),
        ("Arden, Zoé", "zoe@example.edu"),
        ("", "kit@example.edu"),
    ]


def test_faulty_rows_are_reported():
    contents = read_pasted(
        "name,email,role,section\nBo,bo@example.edu,Teacher,\nBo,BO@example.edu,,\nAda,ada@,,\nKit,,boss,\n,,,A"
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
        read_roster(b"colour,size\nred,1\n")


def test_a_canvas_gradebook_keeps_the_ids_for_the_way_back():
    contents = read_roster(CANVAS_GRADEBOOK.encode())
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
    written = moodle_grades("Quiz", [Grade(ZOE, excused=True), Grade(Person("Bo"), Decimal(1))])
    assert written.decode().splitlines()[1:] == ["zoe@example.edu,0041,-,"]
