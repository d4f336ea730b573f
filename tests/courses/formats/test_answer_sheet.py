from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.cells import FileReference, join_references, split_references
from courses.formats.messages import FormatError
from courses.formats.reader import read

from .samples import ANSWER_ROWS, references


def test_rows_are_grouped_under_their_questions():
    tag, order = read_answer_sheet(ANSWER_ROWS.encode()).questions
    assert (references(tag), tag.max_score) == ([("head", 1), ("meta", 0.5)], 2)
    assert [(a.row, a.student, a.text, a.score) for a in order.answers] == [
        (4, "Zoé Arden", "if a < b, always", None),
        (5, "Bo Lind", "007", Decimal("0.5")),
    ]


def test_headers_and_numbers_may_be_spelt_another_way():
    sheet = read_answer_sheet(b"Question ;REFERENCE;Answer;Max Score;Score;Grader 1\nq;r;a;2,5;1,5;5E-1\n")
    (question,) = sheet.questions
    assert (question.max_score, question.answers[0].score, question.answers[0].grader1) == (2.5, 1.5, 0.5)


def test_what_a_row_leaves_empty_is_as_before():
    sheet = read_answer_sheet(b"question_id,question,reference,answer,max_score\n1,q,r,a,3\n1,,,b,\n")
    assert [(q.max_score, len(q.answers)) for q in sheet.questions] == [(3, 2)]


def test_one_title_with_two_references_is_two_questions():
    sheet = read_answer_sheet(b"question,reference,answer\nExplain.,r,a\nExplain.,s,b\nExplain.,r,c\n")
    assert [[a.text for a in q.answers] for q in sheet.questions] == [["a", "c"], ["b"]]


def test_every_row_and_column_is_written_back_in_order():
    sheet = read_answer_sheet(b"question,auto_score,reference,answer,x,x\nq,9,r,=1,1,2\np,9,s,b,3,4\n")
    written = sheet.write(["auto_score", "low"], {0: [1, None], 1: [0, 0]}).decode("utf-8-sig")
    assert written.splitlines() == [
        "question,auto_score,reference,answer,x,x,low",
        "q,1,r,'=1,1,2,",
        "p,0,s,b,3,4,0",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("question,answer\nq,a", "Row 1: The header has no column “reference”"),
        ("question,reference,answer,Answer\nq,r,a,b", "Row 1: More than one column could be “answer”"),
        ("question,reference,answer", "Row 1: There are no rows"),
        ("question,reference,answer\n\n,r,a", "Row 3: The question is empty"),
        ("question,reference,answer,score\nq,r,a,4", "Row 2: score 4 is out of range.*max_score, here 1"),
        ("question,reference,answer,score\nq,r,a,NaN", "Row 2: score “NaN” is not a number"),
        ("question,reference,answer,max_score\nq,r,a,0", "Row 2: max_score must be more than 0"),
        ("question,reference,answer\nq,[150%] r,a", "Row 2: The credit"),
        ("question_id,question,reference,answer\n1,q,r,a\n1,q,s,b", "Row 3: reference differs"),
    ],
)
def test_a_fault_is_named_with_its_row(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_answer_sheet(text.encode())


PIECES = st.lists(st.sampled_from(["|", "||", "\\", "[5%]", "a", " "]), min_size=1, max_size=7)
TEXTS = PIECES.map(lambda pieces: "".join(pieces).strip()).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.builds(FileReference, TEXTS, st.decimals(0, 1, places=3)), max_size=3))
def test_references_survive_their_cell(written):
    assert list(split_references(join_references(written))) == written


def answers_in(text):
    return {q.text: [each.text for each in q.answers] for q in read_answer_sheet(text.encode()).questions}


@pytest.mark.parametrize("last", [",Total,,,1", "Average,,,,0.5"])
def test_a_row_that_sums_up_is_written_back_but_is_no_answer(last):
    sheet = read_answer_sheet(f"student,question,reference,answer,score\nBo,q,r,a,1\n{last}\n".encode())
    assert sheet.size == 1
    assert sheet.write(["auto_score"], {0: [1]}).decode().splitlines()[1:] == ["Bo,q,r,a,1,1", f"{last},"]


def test_a_question_may_be_written_once_above_its_answers_as_merged_cells_are():
    text = "question,reference,answer\nq,r,a\n,,total\np,s,c\n,,d\n"
    assert answers_in(text) == {"q": ["a", "total"], "p": ["c", "d"]}


@pytest.mark.parametrize("rows", ["q,r,a\n,,b\nq,r,c", "q,r,a\n,other,b"])
def test_a_question_that_may_have_been_lost_is_not_guessed(rows):
    with pytest.raises(FormatError, match="Row 3: The question is empty"):
        answers_in(f"question,reference,answer\n{rows}")


def test_a_cell_that_would_take_hours_to_score_is_refused():
    with pytest.raises(FormatError, match="Row 2: A cell has more than 100000"):
        answers_in(f"question,reference,answer\nq,r,{'a' * 100_001}")


@pytest.mark.parametrize(
    "rows",
    [
        "score\nq,r,a,\nq,r,b,10/15",
        "score\nq,r,a,-\nq,r,b,10 out of 15",
        "Score (out of 15)\nq,r,a,\nq,r,b,10",
        "Score （out of 15）\nq,r,a,\nq,r,b,10",
    ],
)
def test_a_mark_or_its_header_may_state_the_points(rows):
    data = f"question,reference,answer,{rows}".encode()
    [question] = read_answer_sheet(data).questions
    assert (question.max_score, [each.score for each in question.answers]) == (15, [None, 10])
    contents = read(data)
    assert (contents.questions[0].points, contents.attempts[1].answers[0].score) == (15, 10)


@pytest.mark.parametrize("rows", ["score\nq,r,a,5,3/15", "Score /15\nq,r,a,5,3"])
def test_a_mark_out_of_other_points_is_refused(rows):
    with pytest.raises(FormatError, match="“3/15” is not out of max_score, here 5"):
        read_answer_sheet(f"question,reference,answer,max_score,{rows}".encode())


def test_a_full_stop_splits_no_question_and_each_merge_or_split_is_told():
    sheet = read_answer_sheet(b"question,reference,answer\nWhy?,Heat.,a\nWhy,heat,b\nWhy?,cold,c")
    assert [len(each.answers) for each in sheet.questions] == [2, 1]
    assert [each.row for each in sheet.notes] == [3, 3, 4]
