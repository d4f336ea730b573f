import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from courses.formats.table import read_table

ROOT = Path(__file__).parents[3]
SHEET = """note,question,reference,answer,max_score,score
x,Tag?,head ||| [50%] meta,META,3,
y,Ice?,It is less dense,=1+1,2,0.5
z,Tag?,head ||| [50%] meta,冰,3,
"""


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def manage(folder, *args):
    environment = {
        k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "SHORTMARK_DATA")
    }
    environment["PYTHONIOENCODING"] = "cp1252"
    command = [sys.executable, ROOT / "manage.py", "grade", *args]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def test_it_prints_every_row_and_column_in_order_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "in.csv").write_text(SHEET, "utf-8")
    done = manage(tmp_path, "in.csv", "--method", "sts")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        f"{SHEET.split()[0]},auto_score,low,high,flags,group,review_rank,suggestion,risk\n"
    )
    assert [(row["note"], row["auto_score"]) for row in rows(done.stdout)] == [
        ("x", "1.500"),
        ("y", "0.500"),
        ("z", "0.000"),
    ]
    assert os.listdir(tmp_path) == ["in.csv"]


def test_a_file_that_cannot_be_read_gets_one_line_and_a_failing_exit(tmp_path):
    done = manage(tmp_path, "absent.csv")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "CommandError: Cannot read absent.csv: No such file or directory.\n"


def test_the_default_method_fills_every_column(run):
    out, notes = run("grade", (ROOT / "examples/answers.csv").read_text())
    graded = {row["answer"]: row for row in rows(out)}
    assert notes == ""
    for row in graded.values():
        assert (
            0
            <= float(row["low"])
            <= float(row["auto_score"])
            <= float(row["high"])
            <= float(row["max_score"])
        )
    assert "negation" in graded["It does not reflect light from the Sun."]["flags"]
    assert graded["A stack."]["group"] != graded["A queue"]["group"]
    firsts = [row["question"] for row in graded.values() if row["review_rank"] == "1"]
    assert firsts == list(dict.fromkeys(row["question"] for row in graded.values()))


def test_it_learns_from_the_score_column(run):
    def suggested(score):
        sheet = (
            f"question,reference,answer,score\nWhy?,Sunlight,It burns gas,{score}\nWhy?,Sunlight,Gas burns,\n"
        )
        return float(rows(run("grade", sheet)[0])[1]["auto_score"])

    assert suggested(0) + 0.2 < suggested(1)


@pytest.mark.parametrize(
    ("scores", "options", "suggestion"),
    [
        ([], [], "1.500"),
        ([0, 3], [], "1.500"),  # too few to show that marks are all or nothing
        ([0, 3] * 10, [], "3.000"),
        ([0, 1, 3] * 7, [], "2.000"),
        ([0.25], [], "1.750"),
        ([0.1], [], "1.732"),
        ([0.1], ["--step", "1"], "2.000"),
    ],
)
def test_the_suggestion_is_on_the_step_that_the_marks_show(run, scores, options, suggestion):
    sheet = "question,reference,answer,max_score,score\nColours?,red green blue,red,3,\n" + "".join(
        f"Colours?,red green blue,answer {number},3,{score}\n" for number, score in enumerate(scores)
    )
    first = rows(run("grade", sheet, "--method", "cosine", *options)[0])[0]
    assert (first["auto_score"], first["suggestion"], first["risk"]) == ("1.732", suggestion, "1.000")


def test_with_no_encoder_it_says_so_and_scores_by_sts(run, settings, tmp_path):
    settings.ENCODER, settings.MODELS_DIR = str(tmp_path / "absent"), tmp_path / "models"
    out, notes = run("grade", SHEET)
    assert out == run("grade", SHEET, "--method", "sts")[0]
    assert notes.count("\n") == 1
    assert "no such folder. Scoring by sts" in notes
    with pytest.raises(CommandError, match="no such folder"):
        run("grade", SHEET, "--method", "adaptive")


@pytest.mark.parametrize("name", ["answers.csv", "out.tsv", "OUT.XLSX"])
def test_it_writes_the_kind_of_file_asked_for(run, tmp_path, name):
    assert run("grade", SHEET, "--method", "cosine", "--out", tmp_path / name) == ("", "")
    table = read_table((tmp_path / name).read_bytes())
    assert [(row.cells[3], float(row.cells[6])) for row in table.rows] == [
        ("META", 1.5),
        ("=1+1", 0.5),
        ("冰", 0),
    ]
    assert set(os.listdir(tmp_path)) == {"answers.csv", name}


def test_grading_its_own_output_changes_nothing(run):
    once, _ = run("grade", SHEET, "--method", "sts")
    assert run("grade", once, "--method", "sts")[0] == once


def test_language_option_selects_lemmatiser(run):
    sheet = "question,reference,answer\nQuoi ?,le cheval,des chevaux\n"
    assert rows(run("grade", sheet, "--method", "sts", "--language", "FR-ca")[0])[0]["auto_score"] == "1.000"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("question,answer\nWhy?,Because\n", [], "Row 1: .* no column “reference”"),
        (SHEET.replace("2,0.5", "2,2.5"), [], "Row 3: score 2.5 is out of range"),
        (SHEET, ["--method", "svm"], "too few marks"),
        (SHEET, ["--language", "French"], "not a language code"),
        (SHEET, ["--out", "marks.pdf"], "must end in .csv"),
        (SHEET, ["--out", "absent/marks.csv"], "no folder absent"),
    ],
)
def test_a_fault_is_named(run, text, options, message):
    with pytest.raises(CommandError, match=message):
        run("grade", text, *options)


def test_a_terminal_shows_progress():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    terminal = Terminal()
    call_command(
        "grade", ROOT / "examples/answers.csv", method="cosine", stdout=io.StringIO(), stderr=terminal
    )
    assert "0/25" in terminal.getvalue()
