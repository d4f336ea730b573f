import pytest

from tests.grading.management.test_grade import rows
from tests.grading.scoring.faulty import fail_on_poison

SHEET = """question,reference,answer,score
Why rain?,Clouds cool,Clouds get cold,{score}
Why rain?,Clouds cool,poison,{score}
Why ice?,It is cold ||| [0%] a poison,It is cold,{score}
Why poison?,It is bitter,It is bitter,{score}
"""


def test_arabic_with_a_stretching_stroke_is_scored(run):
    sheet = "question,reference,answer\nلماذا,يعكس الضوء ||| [0%] القمر ـــ يضيء,القمر ـــ يعكس\n"
    out, notes = run("grade", sheet, "--language", "ar")
    assert (0 < float(rows(out)[0]["auto_score"]) < 1, notes) == (True, "")


def test_grade_names_each_text_that_fails_and_scores_the_rest(run, monkeypatch):
    fail_on_poison(monkeypatch)
    out, notes = run("grade", SHEET.format(score=""), "--no-entailment")
    good, bad, *others = rows(out)
    assert float(good["auto_score"]) > 0
    assert (bad["auto_score"], bad["flags"]) == ("", "needs-review")
    assert [row["auto_score"] for row in others] == ["1.000", "1.000"]
    assert notes.splitlines() == [
        "Row 3: Scoring failed on the answer, so it has no suggestion.",
        "Row 4: Scoring failed on the reference 'a poison', so the suggestions do not use it.",
        "Row 5: Scoring failed on the question 'Why poison?', so the suggestions do not use it.",
    ]


def test_evaluate_names_the_answer_that_fails_and_measures_the_rest(run, monkeypatch):
    fail_on_poison(monkeypatch)
    out, notes = run("evaluate", SHEET.format(score=1), "--method", "sts", "--protocol", "cold")
    assert out.startswith("Answers: 3.")
    assert "Row 3: Scoring failed on the answer" in notes


def test_a_fault_of_no_text_is_not_blamed_on_one(run, monkeypatch):
    monkeypatch.setattr("grading.scoring.lexical.settle", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("grade", SHEET.format(score=""), "--method", "sts")
