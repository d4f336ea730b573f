import pytest

from courses.formats.reader import read
from courses.formats.table import write_table

from .samples import read_roster, skipped

ZOE = "Zoé Martin|zoe@example.org|42|Lab A"
LISTS = {
    "Ben Okafor,,,Lab B": ["Ben Okafor|||Lab B"],
    "Ana,,,BIO101\nBen,,,BIO101\nCy,,,BIO101": ["Ana|||BIO101", "Ben|||BIO101", "Cy|||BIO101"],
    "Ana,,,BIO101": ["Ana|||BIO101"],
    "Ana,BIO101\nBen,BIO101": ["Ana|||BIO101", "Ben|||BIO101"],
    "Zoé Martin, zoe@example.org, 42, Lab A": [ZOE],
    "Nama Siswa, NIS, Kelas\nBudi Santoso, 12345, 7A": ["Budi Santoso||12345|7A"],
    "Nom de l’enfant, NIS, Kelas\nBudi Santoso, 12345, 7A": ["Budi Santoso||12345|7A"],
    "Nombre;Correo\nAna Díaz;ana@example.org": ["Ana Díaz|ana@example.org||"],
    "Zoé Martin <Zoe@example.org>; 42; Lab A": [ZOE],
    "42\tzoe@example.org\tZoé Martin\tLab A": [ZOE],
    "Zoé\tMartin\tzoe@example.org\t42\tLab A": [ZOE],
    "First name,Last name,ID number,Email address,Groups,Phone\nZoé,Martin,42,zoe@example.org,Lab A,1": [ZOE],
    "Bo Lind\n\nAda": ["Bo Lind|||", "Ada|||"],
    "1. Ann Lee\n2) Émile\n- Kim Oh\n• 李明\nJ. Doe": [
        "Ann Lee|||",
        "Émile|||",
        "Kim Oh|||",
        "李明|||",
        "J. Doe|||",
    ],
    "1. Ann Lee, 41\n2. Tom Wu, 42": ["Ann Lee||41|", "Tom Wu||42|"],
    "Pupil 1\nPupil 2": ["Pupil 1|||", "Pupil 2|||"],
    "李明\nمحمد علي": ["李明|||", "محمد علي|||"],
    "Name\nMoss, Ada": ["Moss, Ada|||"],
    "Moss, Ada\nMoss, Ben\nLind, Ada\nBo Lind": [
        "Moss, Ada|||",
        "Moss, Ben|||",
        "Lind, Ada|||",
        "Bo Lind|||",
    ],
    "Moss, Ada, ada@example.org\nBo Lind, bo@example.org": [
        "Moss, Ada|ada@example.org||",
        "Bo Lind|bo@example.org||",
    ],
    "Moss, Ada\t41\nLind, Bo\t42": ["Moss, Ada||41|", "Lind, Bo||42|"],
    "Ben Okafor, Lab B": ["Ben Okafor|||Lab B"],
    "Ana Díaz, Student\nBo Lind, Student": ["Ana Díaz|||Student", "Bo Lind|||Student"],
    "1\tAna\t7A\n2\tBen\t7B": ["Ana|||7A", "Ben|||7B"],
    "Lab A\tAna\nLab B\tBen": ["Ana|||Lab A", "Ben|||Lab B"],
    "Ben\nzoe@example.org": ["Ben|||", "|zoe@example.org||"],
    "0041\n0042": ["||0041|", "||0042|"],
    '"Moss, Ada" <ada@example.org>, kit@example.org': ["Moss, Ada|ada@example.org||", "|kit@example.org||"],
    "Moss, Ada <ada@example.org>; Bo <bo@example.org>;": [
        "Moss, Ada|ada@example.org||",
        "Bo|bo@example.org||",
    ],
    "Ana, ana@example.org, mother@example.org": ["Ana|ana@example.org||"],
    "Ben,,,Lab A\nBen,,,Lab B": ["Ben|||Lab A", "Ben|||Lab B"],
    "Zoé Martin, zoe@example.org, 42, Lab A\nÉmile <emile@example.org>\nBen\nAna, 43, Lab B\nCy,,,Lab B": [
        ZOE,
        "Émile|emile@example.org||",
        "Ben|||",
        "Ana||43|Lab B",
        "Cy|||Lab B",
    ],
}


def lines(contents):
    return [f"{p.name}|{p.email}|{p.student_number}|{p.section}" for p in contents.people]


@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_a_list_gives_the_right_people(text):
    contents = read_roster(text.encode())
    assert (lines(contents), skipped(contents)) == (LISTS[text], [])


def test_a_workbook_with_no_header_loses_no_row():
    data = write_table(
        ["Zoé Martin", "zoe@example.org", "42", "Lab A"], [["Ben", None, None, "Lab B"]], "xlsx"
    )
    assert lines(read_roster(data)) == lines(read(data)) == [ZOE, "Ben|||Lab B"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Class 7\nName\nAna", "Row 1: “Class 7” is above the header."),
        ("Ana, a@example.org\nBen, a@example.org", "Row 2: Ben has “a@example.org”, as Ana has in row 1."),
        ("Ana, a@example.org\nBen, ben.example.org", "Row 2: “ben.example.org” is not an email address."),
        (
            "Ana, a@example.org, 42, Lab A\nBen, b@example.org, Lab B",
            "Row 2: “Lab B” is not a student number.",
        ),
        ("Ana\n-----", "Row 2: There is no name, email or student number."),
        ("Ana\nana", "Row 2: ana is already in row 1."),
    ],
)
def test_a_line_that_does_not_fit_is_named_and_changes_no_one_else(text, reason):
    contents = read_roster(text.encode())
    [message] = skipped(contents)
    assert message.startswith(reason)
    assert [person.name for person in contents.people] == ["Ana"]
