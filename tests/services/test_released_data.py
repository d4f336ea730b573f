"""What a released Shortmark stored opens whole: its database and its backup, on SQLite and PostgreSQL."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.services.processes import until
from tests.services.site import ROOT, Site

COMMIT = "cda1819"
SCRIPTS = Path(__file__).with_name("released")
# What later migrations did on purpose. Every other table and column must hold exactly what it held.
RENAMED_TABLES = {
    "grading_savedcomment": "grading_rubricitem",
    "courses_letter": "courses_queuedemail",
    "grading_reading": "grading_storedfeatures",
}
RENAMED_COLUMNS = {"courses_letter.send_after": "leased_until"}
GROWN = {"grading_scoringrequest"}  # waiting trials and outdated marks gain a request
CHANGED = {  # dropped
    "grading_savedcomment.deduction",  # now points below 0
    "grading_mark.saved_comment_ids",  # now rows of ticks
    "grading_markchange.saved_comment_ids",
    "grading_mark.own_points",  # now derived from the points and the ticks
    "grading_markchange.own_points",
    "grading_visit.marked_at",  # Undo reads the history of marks
    "grading_suggestion.key",  # renewed, since equality is stricter
    "grading_suggestion.review_rank",  # the order follows the priority
    "grading_frozensuggestion.step",  # frozen suggestions are no longer applied
    "grading_frozensuggestion.revision",
}
DECIDED_COLUMNS = (
    "assignment",
    "question",
    "reference",
    "student",
    "answer",
    "score",
    "comment",
    "mark_kind",
)


@pytest.fixture(scope="module")
def released_code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This copy of the project lacks commit {COMMIT}")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def released(request, released_code, postgresql, models, tmp_path_factory):
    """A site that the released code filled and backed up, with what that code showed of it."""
    database = {"DATABASE_URL": postgresql.new_database()} if request.param == "postgresql" else {}
    site = Site(tmp_path_factory.mktemp(request.param), **database)
    site.command = [sys.executable, released_code / "manage.py"]
    site.run("migrate")
    site.made = run_script(site, released_code, "format_1.py")
    site.seen = observe(site, released_code, site.made)
    site.run("backup", site.folder / "site.zip")
    site.new_database = lambda: {name: postgresql.new_database() for name in database}
    site.database = database
    return site


def run_script(site, code, name, *arguments):
    return json.loads(site.run(*arguments, command=[sys.executable, SCRIPTS / name], PYTHONPATH=str(code)))


def observe(site, code, made):
    instructor, student = made["sessions"]["instructor"], made["sessions"]["student"]
    assignment = f"/assignments/{made['assignment']}"
    pages = {
        "gradebook": (instructor, f"/courses/{made['course']}/files/gradebook/"),
        "answers": (instructor, f"/courses/{made['course']}/files/answers/"),
        "review": (instructor, f"/answers/{made['answer']}/"),
        "regrade": (instructor, f"{assignment}/regrades/{made['regrade']}/"),
        "finish": (instructor, f"{assignment}/finish/"),
        "ended check": (instructor, f"/checks/{made['checks'][0]}/"),
        "open check": (instructor, f"/checks/{made['checks'][1]}/"),
        "flags": (instructor, f"/questions/{made['second']}/answers/"),
        "trials": (instructor, f"/questions/{made['question']}/try/"),
        "results": (student, f"{assignment}/results/"),
        "draft": (student, f"/assignments/{made['later']}/answer/"),
    }
    return run_script(site, code, "observe.py", json.dumps(pages))


def decided(export):
    return [[row[name] for name in DECIDED_COLUMNS] for row in csv.DictReader(export.splitlines(True))]


def expected(table, column, columns):
    if (table, column) == ("courses_user", "only_course_id"):  # the sample instructor may join other courses
        rows = zip(columns["username"], columns[column], strict=True)
        return ["None" if name == "instructor" else course for name, course in rows]
    return columns[column]


def assert_saved_comments_became_ticks(old, new):
    deductions = old["grading_savedcomment"]["deduction"]
    assert [-float(points) for points in new["grading_rubricitem"]["points"]] == list(map(float, deductions))
    ticks = list(zip(new["grading_tick"]["tick_set_id"], new["grading_tick"]["item_id"], strict=True))
    assert ticks
    for table in ("grading_mark", "grading_markchange"):
        for ids, tick_set in zip(old[table]["saved_comment_ids"], new[table]["tick_set_id"], strict=True):
            assert [int(item) for own, item in ticks if own == tick_set] == json.loads(ids)


def gradebook_cells(pages):
    """The released code wrote a total of nothing without its decimals."""
    rows = csv.reader(pages["gradebook"].splitlines())
    return [["0.00" if cell == "0" else cell for cell in row] for row in rows]


def assert_whole(site, released):
    before, after = released.seen, observe(site, ROOT, released.made)
    differences = {}
    for table, columns in before["left"].items():
        for column in columns:
            name, values = f"{table}.{column}", expected(table, column, columns)
            if CHANGED & {table, name}:
                continue
            found = after["found"][RENAMED_TABLES.get(table, table)][RENAMED_COLUMNS.get(name, column)]
            if (found[: len(values)] if table in GROWN else found) != values:
                differences[name] = values, found
    assert differences == {}
    assert_saved_comments_became_ticks(before["left"], after["found"])
    pages = after["pages"]
    then, now = gradebook_cells(before["pages"]), gradebook_cells(pages)
    assert [row[: len(then[0])] for row in now] == then  # the course grade follows those columns
    assert decided(pages["answers"]) == decided(before["pages"]["answers"])
    assert "Say where the water goes." in pages["results"] and "l’eau s’évapore. 水" in pages["results"]
    assert "A first thought." in pages["review"]
    assert "I said that it turns into vapour." in pages["regrade"]
    assert "0 of 10 checked marks were off." in pages["ended check"]
    assert "0 of 10 done" in pages["open check"]
    assert "A spot check is under way" in pages["finish"] and "marks accepted in bulk" in pages["finish"]
    assert "Half a thou" in pages["draft"]


def test_the_backup_restores_whole(released, tmp_path):
    site = Site(tmp_path, **released.new_database())
    site.run("restore", released.folder / "site.zip")
    assert_whole(site, released)


def test_the_database_opens_whole_and_its_waiting_work_gets_done(released, tmp_path):
    with Site(tmp_path, **released.database) as site:
        shutil.copytree(released.data, site.data)
        site.run("migrate")
        assert_whole(site, released)

        site.start("serve")
        cookie = f"sessionid={released.made['sessions']['instructor']}"

        def exported():
            text = site.get(f"/courses/{released.made['course']}/files/answers/", Cookie=cookie).text
            return {row["answer"]: row for row in csv.DictReader(text.splitlines(True))}

        until(lambda: "water" in exported(), "the waiting import", pause=0.5)
        until(lambda: exported()["It is lighter than water."]["auto_score"], "the waiting answers", pause=0.5)
        assert "Traceback" not in site.logs
