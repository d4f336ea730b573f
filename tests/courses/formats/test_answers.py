import pytest

from courses.formats.contents import Layout
from courses.formats.headers import ColumnRole
from courses.formats.reader import read, read_as
from courses.formats.table import read_table

from . import samples
from .samples import references, scores, skipped, texts


def sheet(text):
    return read(text.encode())


def test_a_row_per_answer_gathers_each_student():
    contents = sheet(samples.ANSWER_ROWS)
    assert texts(contents) == {"Zoé Arden": ["<head>", "if a < b, always"], "Bo Lind": ["N/A", "007"]}
    assert scores(contents) == {"Zoé Arden": [2, None], "Bo Lind": [0, 0.5]}


def test_answers_with_no_names_go_to_numbered_students():
    contents = sheet("question,reference,answer\nq,r,a\nq,r,b\np,s,c\n")
    assert texts(contents) == {"#001": ["a", "c"], "#002": ["b"]}


def test_a_faulty_row_or_mark_costs_only_itself():
    contents = sheet("id,question,answer,score,max_score\nBo,q,a,1,2\nBo,q,b,7,2\nAda,,c,,\n,q,d,,\n")
    assert (texts(contents), scores(contents)) == ({"Bo": ["b"]}, {"Bo": [None]})
    assert [message.row for message in contents.skipped] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Q1,Score,Q2,Score\nBo,a,1,b,2\nTotal,,1,,2",
        "Name;Q1;Q2;Q2 score;Q1 score;Total\nBo;a;b;2,0;1;3",
        "First name,Q1,Points - Q1,Q2,Q2 (mark),Score\nBo,a,1,b,2 / 2,3",
    ],
)
def test_a_plain_sheet_pairs_marks_with_their_questions(text):
    contents = sheet(text)
    assert (contents.layout, texts(contents)) == (Layout.STUDENT_ROWS, {"Bo": ["a", "b"]})
    assert scores(contents) == {"Bo": [1, 2]}


def test_moodle_groups_random_questions_by_their_text():
    contents = sheet(samples.MOODLE)
    assert [(q.text, references(q)) for q in contents.questions] == [
        ("Name a gas.", [("neon", 1)]),
        ("Why?", []),
        ("Name a metal.", [("tin", 1)]),
    ]
    assert texts(contents) == {"Zoé Arden": ["argon", "- heat"], "Bo Lind": ["light", ""]}
    assert skipped(contents) == [
        "Row 3: Another attempt by Zoé Arden is used, in row 2.",
        "Row 5: The attempt of Ada Moss is not finished.",
    ]


def test_moodle_tries_make_one_attempt():
    contents = sheet(
        "Surname,First name,Email address,State,Response 1,Response 2\n"
        "Lind,Bo,bo@example.edu,,cold,tin\nLind,Bo,,Finished,heat,-\n"
    )
    assert (texts(contents), contents.people[0].email) == ({"Bo Lind": ["heat", "tin"]}, "bo@example.edu")


def test_a_report_in_another_language_is_read_once_its_columns_are_named():
    table = read_table(b"Sukunimi,Etunimi,Tila,Vastaus 1,Vastaus 2\nLind,Bo,Palautettu,tina,-\n")
    roles = [
        ColumnRole.LAST_NAME,
        ColumnRole.FIRST_NAME,
        ColumnRole.STATUS,
        ColumnRole.ANSWER,
        ColumnRole.ANSWER,
    ]
    assert texts(read_as(table, Layout.MOODLE_RESPONSES, roles)) == {"Bo Lind": ["tina", ""]}


def test_canvas_goes_by_the_attempt_number_and_keeps_its_ids():
    contents = sheet(samples.CANVAS_CLASSIC)
    assert texts(contents) == {"Zoé Arden": ["heat", "slowly"], "Bo Lind": ["light"]}
    assert [(p.lms_id, p.student_number) for p in contents.people] == [("71", "0041"), ("72", "0042")]
    first = read_as(contents.table, contents.layout, contents.roles, first_attempt=True)
    assert texts(first)["Zoé Arden"] == ["cold", ""]


def test_only_an_essay_of_new_quizzes_is_html():
    assert texts(sheet(samples.CANVAS_NEW)) == {"Zoé Arden": ["a < b\n- x^2"], "Bo Lind": ["<head>"]}
    assert texts(sheet("Name,Which tag?\nBo,<p>hi</p>")) == {"Bo": ["<p>hi</p>"]}


def test_google_gives_points_marks_and_feedback():
    contents = sheet(samples.GOOGLE)
    assert (scores(contents), contents.questions[0].points) == ({"Zoé Arden": [2], "Bo Lind": [None]}, 2)
    assert contents.attempts[0].answers[0].comment == "Yes."


def test_microsoft_columns_are_matched_by_name():
    contents = sheet(samples.MICROSOFT)
    assert (texts(contents), scores(contents)) == ({"Zoé Arden": ["heat"]}, {"Zoé Arden": [2]})
    assert skipped(contents) == ["Row 3: There is no name, email or student number."]
    assert contents.people[0].student_number == ""


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026-03-02T13:00:00Z", "2026-03-02T09:00:00Z"),
        ("1. Oktober 2026 09:00", "30. September 2026 09:00"),
        ("mardi 3 novembre 2026, 9h05", "mardi 20 octobre 2026, 9h05"),
        ("March 2, 2026 12:30 PM", "March 2, 2026 12:40 AM"),
        ("1/4/2026 9:00", "20/3/2026 9:00"),
        ("4/1/2026 9:00", "3/20/2026 9:00"),
    ],
)
def test_the_latest_attempt_is_told_by_its_time(later, earlier):
    contents = sheet(f"Timestamp;Student number;Why?\n{later};Bo;new\n{earlier};Bo;old")
    assert (texts(contents), contents.notes) == ({"Bo": ["new"]}, [])


def test_dates_that_read_two_ways_are_reported():
    contents = sheet("Timestamp,Student number,Why?\n3/4/2026 9:00,Bo,one\n4/3/2026 9:00,Bo,other")
    assert texts(contents) == {"Bo": ["other"]}
    assert "order of the rows decides" in str(contents.notes[0])


def test_namesakes_with_different_ids_stay_apart():
    contents = sheet("Name,Email,Why?\nBo,a@example.edu,a\nBo,b@example.edu,b\nBo,,c")
    assert len(contents.attempts) == 2
    assert "Row 4: More than one person could be “Bo”" in skipped(contents)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Why?,Q1 score,How?,Q2 score\nBo,x,1.5,y,2\n",
        "Name,Why?,How?,Score 2,Score 1\nBo,x,y,2,1.5\n",
        "#,Name,Why?,Mark (2),How?,Mark /3,Total /5\n1,Bo,x,1.5,y,2,3.5\n",
        "N°;Nom;Pourquoi ?;Note;Quand ?;Note\n1;Bo;x;1,5;y;2\n",
        "No,Nama,Mengapa?,Skor,Kapan?,Skor\n1,Bo,x,１．５,y,٢\n",
        "étudiant;question;réponse;note\nBo;q;x;1,5\nBo;p;y;2\n",
    ],
)
def test_marks_and_row_numbers_are_not_taken_for_answers(text):
    contents = sheet(text)
    assert (texts(contents), scores(contents)) == ({"Bo": ["x", "y"]}, {"Bo": [1.5, 2]})


def test_a_marks_header_may_state_the_points():
    contents = sheet('Name,Why?,Mark (out of 2),How?,"Note /2,5"\nBo,x,1,y,2\n')
    assert [question.points for question in contents.questions] == [2, 2.5]


def test_a_note_in_words_is_no_mark():
    contents = sheet("student,question,answer,note\nBo,q,x,see me\n")
    assert (scores(contents), contents.skipped) == ({"Bo": [None]}, [])


def test_a_row_named_answer_key_holds_the_references():
    contents = sheet("Name,Why?,How?\nAnswer key,heat ||| [50%] fire,\nBo,x,y\n")
    assert texts(contents) == {"Bo": ["x", "y"]}
    assert [references(each) for each in contents.questions] == [[("heat", 1), ("fire", 0.5)], []]


def test_moodle_is_known_by_its_shape_in_any_language():
    contents = sheet(
        'Sukunimi,Etunimi,Email,Tila,Aloitettu,Valmis,Kesto,"Arvosana/10,00",Kysymys 1,Vastaus 1,Oikea 1\n'
        "Lind,Bo,bo@example.org,Valmis,x,x,x,-,Miksi?,tina,neon\n"
    )
    assert (texts(contents), contents.lms_maxima) == ({"bo@example.org": ["tina"]}, {"": 10})


def test_the_first_tries_of_two_siblings_stay_apart():
    contents = sheet("Surname,First name,State,Response 1\nLind,Bo,,cold\nLind,Ada,Finished,heat\n")
    assert texts(contents) == {"Bo Lind": ["cold"], "Ada Lind": ["heat"]}


def test_a_form_in_which_nothing_has_points_keeps_its_questions():
    contents = sheet("Timestamp,Name,Why?,Why? [Score]\n2026-03-02 9:00,Bo,heat,-- / 0")
    assert not contents.questions[0].is_worth_nothing
