import csv

import pytest
from django.core.management import CommandError

# Cosine gives these 1, 0.5 and 0. No two are equal, so no mark gives another away.
ANSWERS = [("red green blue black", 4, 4), ("red", 2, 3), ("cheese", 1, 0)]
SHEET = "assignment,question_id,question,reference,answer,max_score,score,grader1,grader2\n" + "".join(
    f"{assignment},{number},Colours?,red green blue black,{text}{' the' * repeat},4,{mark},{mark},{second}\n"
    for assignment, number in (("A", 1), ("A", 2), ("B", 3))
    for text, mark, second in ANSWERS
    for repeat in range(3)
)


@pytest.fixture
def figures(run, tmp_path):
    def figures(*options, sheet=SHEET):
        run("evaluate", sheet, "--out", tmp_path / "figures.csv", *options)
        with open(tmp_path / "figures.csv", encoding="utf-8-sig") as file:
            return {(row["protocol"], row["method"], row["name"]): row for row in csv.DictReader(file)}

    return figures


def test_figures_are_on_a_scale_of_five_for_each_part(figures):
    found = figures("--method", "cosine", "--protocol", "cold")
    parts = {name: row for (_, method, name), row in found.items() if method == "cosine"}
    counts = {name: row["count"] for name, row in parts.items()}
    assert counts == {"": "27", "A": "18", "B": "9", "A / 1": "9", "A / 2": "9", "B / 3": "9"}
    for row in parts.values():
        assert (row["mae"], row["rmse"], row["bias"], row["accuracy"]) == (
            "0.417",
            "0.722",
            "-0.417",
            "0.667",
        )
    assert found["cold", "mean mark", ""]["mae"] == "1.389"
    assert found["graders", "grader1, grader2", ""]["mae"] == "0.833"


def test_the_step_sets_what_counts_as_exact(figures):
    found = figures("--method", "cosine", "--protocol", "cold", "--step", "4")
    assert found["cold", "cosine", ""]["accuracy"] == "1.000"


def test_by_default_it_compares_every_method_under_every_protocol(run):
    out, notes = run("evaluate", SHEET)
    blocks = {block.partition(":")[0]: block for block in out.split("\n\n")[1:]}
    assert list(blocks) == ["cold", "five", "most", "fifth", "fifth-random", "10-fold", "graders", "finish"]
    methods = [line.split("  ")[0] for line in blocks["five"].splitlines()[2:]]
    assert methods == ["adaptive", "svm", "sts", "sts-paper", "cosine", "mean mark", "commonest mark"]
    assert "cold: svm has too few marks" in notes
    assert "in range" in blocks["five"]
    assert "nan" not in out


def test_a_large_file_gets_only_the_default_method_unless_more_is_asked_for(run, figures, monkeypatch):
    monkeypatch.setattr("grading.management.commands.evaluate.MOST_TO_COMPARE", 26)
    out, notes = run("evaluate", SHEET)
    assert [block.partition(":")[0] for block in out.split("\n\n")[1:]] == [
        "cold",
        "five",
        "graders",
        "finish",
    ]
    assert "svm" not in out
    assert ("10-fold", "svm", "") in figures(*notes.partition("For everything, add ")[2].split())
    assert ("five", "sts", "") in figures("--protocol", "five")


def test_finish_says_in_words_how_much_had_to_be_read(run, figures):
    sheet = "question,reference,answer,score\n" + "".join(
        f"Why does ice float?,It is less dense,{answer},{score}\n"
        for answer, score in [("It is cold", 0), ("it is COLD.", 1), ("Its density is lower", 1), ("", 0)]
    )
    out, _ = run("evaluate", sheet, "--protocol", "finish")
    assert "Target 5% off: you read 2 of 4 answers (50%), and accept none unread." in out
    found = figures("--protocol", "finish", sheet=sheet)["finish", "adaptive", "5"]
    assert (found["read"], found["off"], found["lose_points"]) == ("0.500", "0.250", "")


def test_finish_needs_a_method_that_knows_its_risks(run):
    out, notes = run("evaluate", SHEET, "--method", "sts", "--protocol", "cold", "finish")
    assert "only adaptive knows its risks" in notes
    assert "Target" not in out


def test_it_prints_each_question_when_asked(run):
    out, _ = run("evaluate", SHEET, "--method", "sts", "--protocol", "most", "--by", "question")
    assert "question B / 3: sts" in out
    assert "assignment B" not in out


def test_one_answer_gives_no_misleading_figure(figures):
    found = figures("--method", "sts", sheet="question,reference,answer,score\nWhy?,Light,Light,1\n")
    assert (found["cold", "sts", ""]["pearson"], found["cold", "sts", ""]["mae"]) == ("", "0.000")
    assert (found["five", "sts", ""]["count"], found["five", "sts", ""]["mae"]) == ("0", "")


def test_an_unmarked_row_is_named(run):
    with pytest.raises(CommandError, match="Row 29: There is no score"):
        run("evaluate", f"{SHEET}B,3,Colours?,red green blue black,pink,4,,,\n")


def test_it_fails_if_nothing_could_be_measured(run):
    with pytest.raises(CommandError, match="No method could be measured"):
        run("evaluate", SHEET, "--method", "svm", "--protocol", "cold")


def test_a_protocol_that_can_hide_no_mark_says_so(run):
    sheet = "question,reference,answer,score\nq,r,a,1\nq,r,b,0\n"
    assert "too few answers to hide any" in run("evaluate", sheet, "--method", "sts", "--protocol", "five")[0]
