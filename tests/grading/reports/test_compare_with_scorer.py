"""Compare and the Answers export, with a worker's own suggestions."""

import csv
import io

import numpy as np
import pytest
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from grading.corrections.actions import make_reference
from grading.models import MarkKind, Suggestion
from grading.pipeline.work import work_once
from tests.cast import add_answers, add_mark

RIGHT = ["It evaporates.", "The sun dries it up.", "It becomes vapour.", "It goes into the air as a gas."]
ALSO_RIGHT = ["Molecules escape the surface.", "Fast molecules escape.", "Its molecules leave the surface."]
PARTLY = ["The sun is hot.", "It dries.", "Heat."]
WRONG = ["A cat drinks it.", "It freezes.", "It falls asleep.", "The road eats it."]


@pytest.fixture
def imported(cast):
    texts = dict.fromkeys(RIGHT + ALSO_RIGHT, 2) | dict.fromkeys(PARTLY, 1) | dict.fromkeys(WRONG, 0)
    answers = add_answers(cast.question, list(texts))
    for answer in answers:
        add_mark(answer, texts[answer.text], kind=MarkKind.IMPORTED)
    return answers


@pytest.fixture
def get(cast, client_of):
    client = client_of(cast.instructor)
    return lambda route, owner: client.get(reverse(route, args=[owner.pk]), {"format": "csv"})


def test_no_figure_is_shown_until_every_mark_has_its_suggestion(cast, imported, get):
    pages = [get("compare_question", cast.question).text]
    while work_once():
        pages.append(get("compare_question", cast.question).text)
    assert "14 marks are waiting" in pages[0] and "of these 14 marks" in pages[-1]
    for page in pages:
        assert ("Scoring is still running" in page) != ("of these 14 marks" in page)


def test_it_follows_a_new_reference_and_gives_what_a_fresh_import_would(cast, imported, get, score):
    def figures():
        score()
        return get("compare_question", cast.question).context["blind"].agreement()

    before = figures()
    cast.question.references.create(text="The fastest molecules escape from its surface.", percent=100)
    revise([cast.question.pk])
    assert "Scoring is still running" in get("compare_question", cast.question).text
    after = figures()
    assert after.mae < before.mae

    Suggestion.objects.all().delete()
    revise([cast.question.pk])
    assert figures() == after


def test_its_figures_can_be_recomputed_from_the_export(cast, imported, get, score):
    unread, copy = add_answers(cast.question, ["It is gone.", "it dries"])
    add_mark(unread, 2, kind=MarkKind.BULK)
    add_mark(copy, 1, is_copy=True)
    make_reference(imported[1], 100)
    score()
    file = io.StringIO(get("export_answers", cast.assignment).content.decode("utf-8-sig"))
    rows = [row for row in csv.DictReader(file) if row["compared"] == "blind"]
    columns = ("score", "auto_score", "suggestion", "risk", "sts", "cosine")
    mark, mean, offered, risk, sts, cosine = (np.array([float(row[n]) for row in rows]) for n in columns)

    page = get("compare_question", cast.question)
    comparison = page.context["blind"]
    assert len(rows) == len(comparison.pairs) == 13
    for (_, figures), column in zip(comparison.methods(), (mean, sts, cosine), strict=True):
        assert figures.pearson == pytest.approx(np.corrcoef(column, mark)[0, 1])
        assert figures.mae == pytest.approx(np.abs(column - mark).mean())
    exact, off = sum(offered == mark), sum(np.abs(offered - mark) > 0.4)
    assert f"Exactly right: {exact}. Off by more than a fifth: {off}." in page.text
    assert not any(mean == mark) and all(risk > 0)
