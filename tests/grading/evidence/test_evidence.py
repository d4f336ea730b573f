import csv
from io import BytesIO, TextIOWrapper
from zipfile import ZipFile

import numpy as np
import pytest
from django.urls import reverse

from courses.models import Answer, Enrolment, Question, Submission
from grading.marks.content import MarkContent
from grading.marks.writer import save_marks
from grading.models import Regrade, SecondMark
from grading.rubrics.actions import add_item
from grading.second_marking import actions
from tests.cast import add_answers, add_mark, add_question, new_mark
from tests.grading.keys.quiz import DELAY, answered
from tests.grading.results.rows import add_acceptance, add_scored, open_sample, run_check
from tests.routes.teams import differing


def sheets_in(data):
    archive = ZipFile(BytesIO(data))
    return {
        name.removesuffix(".csv"): list(
            csv.DictReader(TextIOWrapper(archive.open(name), "utf-8-sig", newline=""))
        )
        for name in archive.namelist()
    }


@pytest.fixture
def download(cast, ines):
    return lambda: sheets_in(
        ines.client.get(reverse("export_evidence", args=[cast.assignment.pk])).getvalue()
    )


def cells(row, *names):
    return [row[name] for name in names]


def test_it_tells_how_each_mark_came_about_and_explains_every_column(cast, download):
    second = SecondMark.objects.get(pk=differing(cast)["answer_id"])
    actions.decide(
        second, cast.instructor.user, MarkContent(second.points), actions.version_of(second.answer)
    )
    add_item(cast.question, "Too vague.", -1, cast.instructor.user)
    add_acceptance(add_scored(cast.question, 3))
    run_check(cast.assignment, cast.assistant, errors=1)
    add_mark(cast.answer, 1, cast.assistant.user)
    Regrade.objects.create(answer=cast.answer, reason="Look again.", points_before=1)
    sheets = download()
    explained = {(row["file"], row["column"]) for row in sheets.pop("columns") if row["meaning"]}
    assert explained == {(f"{name}.csv", column) for name, rows in sheets.items() for column in rows[0]}
    assert not any(None in row.values() for rows in sheets.values() for row in rows)
    [sams] = [row for row in sheets["marks"] if row["student"] == "Sam"]
    assert cells(sams, "text", "points", "earned", "marker", "how") == [
        cast.answer.text,
        "1.00",
        "1.00",
        "Tariq (tariq)",
        "Typed",
    ]
    history = [
        cells(row, "points", "ticks") for row in sheets["history"] if row["answer_id"] == str(second.pk)
    ]
    assert history == [["2.00", "1"], ["0.00", ""]]
    [both] = sheets["second_marks"]
    assert cells(
        both, "first_points", "second_points", "final_points", "second_marker", "decided_by", "status"
    ) == [*("2.00", "0.00", "0.00", "Tariq (tariq)", "Ines (ines)", "Decided")]
    assert cells(sheets["spot_checks"][0], "drawn", "errors") == ["3", "1"]
    assert [row["status"] for row in sheets["spot_check_answers"]].count("Over the tolerance") == 1
    assert cells(sheets["regrades"][0], "student", "reason", "status") == ["Sam", "Look again.", "Waiting"]
    assert [row["text"] for row in sheets["rubrics"]] == ["Names evaporation.", "Too vague."]


def test_it_holds_the_answer_key(cast, download):
    answered(cast, DELAY, ["1.2 ms"])
    sheets = download()
    assert cells(sheets["questions"][0], "key", "unit") == ["1.2 ± 0.05", "ms"]
    assert cells(sheets["marks"][0], "earned", "marker", "how") == ["2.00", "", "Marked by the answer key"]


def test_an_open_spot_check_does_not_give_away_its_suggestions(cast, download):
    answers = add_scored(cast.question, 1)
    add_acceptance(answers)
    open_sample(answers)
    assert cells(download()["spot_check_answers"][0], "accepted", "status") == ["", "Waiting"]


def test_users_text_stays_text(cast, download):
    text = '=HYPERLINK("x"),\n"é'
    Answer.objects.update(text=text)
    Question.objects.update(text=text)
    Enrolment.objects.filter(pk=cast.student.pk).update(name=text, student_number=text)
    add_mark(cast.answer, 1, comment=text)
    found = [cell for rows in download().values() for row in rows for cell in row.values() if "HYPER" in cell]
    assert len(found) == 10
    assert set(found) == {f"'{text}"}


@pytest.mark.parametrize("seed", range(3))
def test_the_statistics_match_an_independent_calculation(cast, question, download, seed):
    """With blanks, an excused student, an unmarked answer, a void question, and questions not served."""
    random, most = np.random.default_rng(seed), np.array([2, 5, 1, 4])
    questions = [question, *(add_question(cast.assignment, "Why?", "So.", int(one)) for one in most[1:])]
    add_question(cast.assignment, "Void", "So.", outcome="void")
    cast.submission.delete()
    points = random.binomial(most, random.random((30, 1))).astype(float)
    points[20:][np.arange(10), random.integers(1, 4, 10)] = np.nan  # not served
    firsts, marks = add_answers(question, ["text"] * 30), []
    for row, first in zip(points, firsts, strict=True):
        marks.append(new_mark(first, row[0]))
        for other, value in zip(questions[1:], row[1:], strict=True):
            if not np.isnan(value):
                fields = {
                    "question": other,
                    "text": "text" if value else "",
                    "handed_in_at": first.handed_in_at,
                }
                answer = first.submission.answers.create(**fields)
                marks += [new_mark(answer, value)] if value else []
    save_marks(marks[1:], None)
    Submission.objects.filter(pk=firsts[1].submission_id).update(excused=True)
    Submission.objects.filter(answers__in=firsts[20:]).update(served_subset=True)
    *rows, void = download()["questions"]
    for index, row in enumerate(rows):
        served = points[2:][~np.isnan(points[2:, index])]
        others = np.delete(served, index, 1)
        rest = np.nansum(others, 1) / (~np.isnan(others) @ np.delete(most, index))
        assert int(row["students"]) == len(served)
        assert float(row["difficulty"]) == pytest.approx(served[:, index].mean() / most[index], abs=1e-4)
        assert float(row["discrimination"]) == pytest.approx(
            np.corrcoef(served[:, index], rest)[0, 1], abs=1e-4
        )
    assert cells(void, "difficulty", "discrimination") == ["", ""]
