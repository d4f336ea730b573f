from decimal import Decimal

import pytest

from courses.formats.cells import FileReference
from courses.formats.contents import FileQuestion
from courses.formats.markup import html_text
from courses.formats.messages import FormatError
from courses.formats.question_rows import write_question_rows
from courses.formats.reader import read

from .samples import MOODLE_XML, QTI, QTI_BANK, references, skipped, zipped


@pytest.mark.parametrize(
    "text",
    [
        "question,reference,max_score\nTag?,head ||| [50%] meta,2",
        "Question;Answer;Points\nTag?;head ||| [50,0 %] meta;2,0",
        "question,reference,credit,points\nTag?,head,100,2\n,meta,50,\nTotal,,,2",
        "question,reference,credit,points\nTag?,head,1,2\nTag?,meta,0.5,2",
    ],
)
def test_a_sheet_gives_partial_credit(text):
    (question,) = read(text.encode()).questions
    assert (question.points, references(question)) == (2, [("head", 1), ("meta", 0.5)])


def test_the_references_of_a_skipped_question_go_to_no_other():
    contents = read(b"question,reference,points\nq,r,1\np,s,many\n,t,\n")
    assert [references(question) for question in contents.questions] == [[("r", 1)]]
    assert skipped(contents) == ["Row 3: max_score “many” is not a number.", "Row 4: The question is empty."]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_written_questions_read_again(kind):
    written = [
        FileQuestion(
            "=Why?\n\n- a",
            Decimal("2.5"),
            [FileReference("-1"), FileReference("b", Decimal(0))],
            "Quiz",
            step="half",
        ),
        FileQuestion("=Why?\n\n- a", Decimal(1), [], "Quiz", word_limit=20, case_sensitive=True),
    ]
    again = read(write_question_rows(written, kind)).questions
    fields = [[getattr(question, name) for name in FileQuestion.__slots__] for question in [*written, *again]]
    assert fields[:2] == fields[2:]


def test_moodle_xml_keeps_credit_and_proposes_a_reference():
    contents = read(MOODLE_XML.encode())
    tag, rust = contents.questions
    assert (tag.text, tag.points, tag.case_sensitive) == ("Where does <title> go?", 2, True)
    assert references(tag) == [("<head>", 1), (r"*a\*b*", 0.5), ("body", 0)]
    assert (rust.references, rust.proposal) == ([], "It reacts with oxygen.")
    assert skipped(contents) == ["“Pairs” is of the type matching, which Shortmark does not have."]


def test_a_qti_group_draws_on_its_bank():
    (question,) = read(zipped({"imsmanifest.xml": "", "q/q.xml": QTI, "banks/b.xml.qti": QTI_BANK})).questions
    assert (question.assignment, question.text, question.points) == ("Metals", "Name Sn.", 4)
    assert references(question) == [("tin", 1), ("metal", 0.25)]
    assert "not in the file" in skipped(read(QTI.encode()))[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?><!DOCTYPE q [<!ENTITY a "b">]><quiz>&a;</quiz>', "XML cannot be read"),
        ("<quiz><question>", "XML cannot be read: .*line 1"),
        ('<?xml version="1.0"?><other/>', "neither"),
        (f"<questestinterop>{'<section>' * 30}{'</section>' * 30}</questestinterop>", "nested more than 20"),
        (f"<quiz>{'<question/>' * 2001}</quiz>", "more than 2000 questions"),
        (f"<quiz>{'<a/>' * 1_000_000}</quiz>", "more than 1000000 tags"),
    ],
    ids=range(6),
)
def test_faulty_xml_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text.encode())


def test_a_tag_left_open_is_text():
    assert html_text('<p>if a <b then <img alt="x<y"></p>') == "if a <b then [x<y]"
