import csv
import io
import json
from decimal import Decimal

import pytest
from django.core.management import CommandError

from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.rubric_cells import FileItem, FileRubric, join_rubric, split_rubric
from tests.grading.scoring.rubric.test_ticks import REFERENCE, SAYINGS, TEXTS, TRUTH

RUBRIC = (
    "[2] Carries oxygen ||| [2 more] Fights infection ||| [2 more] Clots ||| [-1] Digests ||| [max 2 more]"
)


def sheet(rows):
    lines = io.StringIO()
    csv.writer(lines).writerows(
        [["question_id", "question", "reference", "rubric", "answer", "ticks", "score", "max_score"], *rows]
    )
    return lines.getvalue()


def row(text, ticks="", score="", rubric=RUBRIC, question="1"):
    return [question, "What does blood do?", REFERENCE, rubric, text, ticks, score, 4]


def ticks_of(text):
    return " ".join(str(number) for number, item in enumerate(SAYINGS, 1) if item in TRUTH[text])


def test_grade_writes_ticks_that_add_up_to_the_suggestion(run):
    given = [row(TEXTS[4], "1 2"), row(TEXTS[5], "1, 3", "3.5", rubric=""), row("No idea", "None")]
    text = sheet([*given, row(TEXTS[0]), row(TEXTS[10]), row("Red", rubric="", question="2")])
    out, notes = run("grade", text, "--no-entailment")
    assert [(each["auto_ticks"], each["suggestion"]) for each in csv.DictReader(io.StringIO(out))][:5] == [
        ("1 2", "4.000"),
        ("1 3", "3.500"),
        ("none", "0.000"),
        ("1", "2.000"),
        ("1 2 3", "4.000"),
    ]
    assert out.rstrip().endswith(",")
    assert notes == ""


def test_grade_says_when_a_rubric_is_short_of_the_points_or_unread(run):
    text = sheet([row("It clots.", rubric="[1] Clots")])
    assert "Row 2: The rubric adds up to 1 of 4 points" in run("grade", text, "--no-entailment")[1]
    assert "Only adaptive reads rubrics" in run("grade", text, "--method", "sts")[1]


@pytest.mark.parametrize(
    ("rubric", "ticks", "cause"),
    [
        ("Clots", "", "“Clots” must begin with its points"),
        ("[one] Clots", "", "must begin with its points"),
        ("[1]", "", "has no text"),
        ("[5] Clots", "", "more points than max_score, here 4"),
        ("[1 a] Clots ||| [max 1 b]", "", "“b” has a cap but no item"),
        ("[1 a] Clots ||| [max 1 a] ||| [max 2 a]", "", "two caps"),
        ("[1 a] Clots ||| [max 0 a]", "", "only points above 0 and a group"),
        ("[1] Clots", "2", "item 2, but the rubric’s items are 1 to 1"),
        ("[1] Clots", "0", "item 0"),
        ("[1] Clots", "yes", "must be the numbers of items"),
        ("", "1", "has no rubric"),
    ],
)
def test_a_faulty_rubric_or_tick_is_named_with_its_row(run, rubric, ticks, cause):
    with pytest.raises(CommandError, match=f"Row 3: .*{cause}"):
        run("grade", sheet([row("a"), row("b", ticks, rubric=rubric, question="2")]))


def test_one_question_cannot_have_two_rubrics(run):
    with pytest.raises(CommandError, match="Row 3: rubric differs"):
        run("grade", sheet([row("a"), row("b", rubric="[1] Clots")]))


def test_a_rubric_survives_its_cell():
    items = (FileItem("a ||| b [1]", Decimal("-0.5")), FileItem("[max 2 x]", Decimal(10), "any two"))
    rubric = FileRubric(items, {"any two": Decimal(4)})
    assert split_rubric(join_rubric(rubric)) == rubric


def test_evaluate_reports_on_ticks(run, tmp_path):
    text = sheet([row(each, ticks_of(each)) for each in TEXTS])
    out, _ = run("evaluate", text, "--method", "adaptive", "--protocol", "ticks", "--out", tmp_path / "o.csv")
    assert "ticks right" in out
    rows = csv.DictReader(io.StringIO((tmp_path / "o.csv").read_text("utf-8-sig")))
    pooled = {each["protocol"]: each for each in rows if each["level"] == "pooled"}
    assert [each["count"] for each in pooled.values()] == ["30", "20", "10"]
    assert float(pooled["ticks-20"]["ticks_right"]) > 0.8 > float(pooled["ticks-20"]["ticks_commonest"])


def test_the_prior_for_ticks_can_be_fitted_to_enough_ticks(run, tmp_path):
    rows = [row(text, ticks_of(text), question=question) for question in "123" for text in TEXTS]
    run("fit_prior", sheet(rows), "--ticks", "--out", tmp_path / "fitted.json")
    assert json.loads((tmp_path / "fitted.json").read_text())["signals"]["gist"] > 0
    with pytest.raises(CommandError, match="at least 200"):
        run("fit_prior", sheet(rows[:3]), "--ticks", "--out", tmp_path / "few.json")


def test_marks_and_ticks_accepted_unread_count_as_unmarked():
    rows = "q,r,[1] r,a,1,1,bulk\nq,r,[1] r,b,1,1,\n"
    found = read_answer_sheet(f"question,reference,rubric,answer,ticks,score,mark_kind\n{rows}".encode())
    assert [(each.score, each.ticks) for each in found.questions[0].answers] == [(None, None), (1, {1})]
