import random
from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Question, Reference
from grading.finishing.actions.spot_checks import judge
from grading.marks.content import MarkContent
from grading.models import MarkKind, ScoringRequest, Suggestion
from grading.scoring import adaptive
from grading.scoring.exact import answer_keys
from grading.scoring.metrics import agreement
from tests.cast import add_answers, add_mark, add_question
from tests.grading.results.rows import add_scored, open_sample, sample_of

CREDITS = [0.1, 0.2, 0.4, 0.5, 0.6, 0.9, 1, 0.8, 0.3, 0.9]
POINTS = [0, 0.5, 1, 1, 1, 2, 2, 1.5, 0.5, 0]


@pytest.fixture
def compare(cast, client_of):
    def get(level="question", page="compare"):
        return client_of(cast.assistant).get(reverse(f"{page}_{level}", args=[getattr(cast, level).pk]))

    return get


def add_marked(question, credits=CREDITS, points=POINTS, marker=None, **fields):
    answers = add_scored(question, len(credits), list(credits))
    for answer, given in zip(answers, points, strict=True):
        add_mark(answer, given, marker and marker.user, **fields)
    return answers


def test_the_figures_are_those_of_evaluate_and_the_worst_answer_is_a_click_away(cast, compare):
    answers = add_marked(cast.question)
    Suggestion.objects.update(credit=0)
    page = compare()
    expected = agreement([2 * credit for credit in CREDITS], POINTS, 0.5)
    assert page.context["seen"].agreement() == expected
    assert "For 90% of these 10 marks" in page.text and f"{expected.pearson:.2f}" in page.text
    assert [name for name, _ in page.context["seen"].methods()] == ["Suggestion", "STS", "Cosine"]
    assert [one.answer for one in page.context["disagreements"]] == answers[-1:]
    assert reverse("answer", args=[answers[-1].pk]) in page.text and "Pupil" not in page.text


@pytest.mark.parametrize("level", ["assignment", "course"])
def test_questions_are_pooled_as_shares_of_their_points(cast, compare, level):
    add_marked(cast.question, [0.5] * 5, [2] * 5)
    add_marked(add_question(cast.assignment, "Why?", "Because.", points=10), [0.9] * 5, [10] * 5)
    add_marked(add_question(cast.assignment, "Void?", "Yes.", outcome=Question.Outcome.VOID))
    figures = compare(level).context["seen"].agreement()
    assert (figures.count, figures.pearson, figures.bias) == (10, None, pytest.approx(-30))


def test_only_marks_that_a_person_judged_count_and_blind_ones_apart(cast, compare):
    for fields in [
        {"is_blind": True},
        {"kind": MarkKind.IMPORTED},
        {"kind": MarkKind.ACCEPTED},
        {"kind": MarkKind.BULK},
        {"is_copy": True},
    ]:
        add_marked(cast.question, [1], [2], **fields)
    [told] = add_marked(cast.question, [1], [2])
    Reference.objects.create(question=cast.question, text=told.text, source=told)
    add_mark(add_scored(cast.question, 1, unaided_credit=None)[0], 2)
    ScoringRequest.objects.all().delete()
    page = compare()
    assert (len(page.context["blind"].pairs), len(page.context["seen"].pairs)) == (2, 1)
    assert "2 marks are too few" in page.text and "Pearson" not in page.text


def test_an_open_sample_is_not_shown(cast, compare):
    judge(
        sample_of(open_sample(add_scored(cast.question, 2)))[0], cast.assistant.user, MarkContent(Decimal(0))
    )
    assert "Nothing to compare yet" in compare().text


def test_each_marker_s_strictness_needs_enough_marks(cast, compare):
    add_marked(cast.question, [0.75] * 10, [1] * 10, cast.assistant)
    add_marked(cast.question, [0.5], [2], cast.instructor)
    page = compare()
    assert page.context["seen"].markers() == [("Ines", 1, None), ("Tariq", 10, -0.5)]
    assert "Stricter by 0.5" in page.text


def test_near_identical_answers_with_different_marks_are_listed(cast, compare):
    marks = {
        "The water evaporates quickly": 2,
        "Teh water evaporates quickly": 0,
        "The ground soaks it all up": 1,
        "the ground soaks it all up.": 0.5,
        "The ground soaks it all up!": 1,
        "It boils at 100 degrees Celsius": 2,
        "It boils at 200 degrees Celsius": 0,
        "The sun does heat up all the water in it": 2,
        "The sun does not heat up all the water in it": 0,
    }
    for answer in add_scored(cast.question, list(marks)):
        add_mark(answer, marks[answer.text])
    found = [
        (one.points, other.points) for _, (one, other) in compare("course", "consistency").context["clashes"]
    ]
    assert found == [(2, 0), (1, 0.5)]


@pytest.mark.parametrize("is_imported", [False, True], ids=["marked after scoring", "imported"])
def test_a_scorer_that_only_memorises_marks_gets_no_better_figures(
    cast, compare, score, monkeypatch, is_imported
):
    refresh = adaptive.refresh

    def memorise(question, *others):
        """Says half marks, unless it has seen the mark of this answer or an equal one."""
        refreshed, keys = refresh(question, *others), answer_keys(question)
        known = {
            key: answer.mark
            for key, answer in zip(keys, question.answers, strict=True)
            if answer.mark is not None
        }
        pairs = zip(keys, refreshed.suggestions, strict=True)
        return replace(
            refreshed, suggestions=[replace(each, credit=known.get(key, 0.5)) for key, each in pairs]
        )

    monkeypatch.setattr(adaptive, "refresh", memorise)
    texts = [f"It goes to place {n}" for n in range(10)]
    first, twins = (add_answers(cast.question, some) for some in (texts, [text.upper() for text in texts]))
    points = random.Random(0).choices([0, 2], k=10)
    if not is_imported:
        score()
    for answers in (first, twins):
        for answer, given in zip(answers, points, strict=True):
            add_mark(answer, given, is_blind=True, kind=MarkKind.IMPORTED if is_imported else MarkKind.TYPED)
        score()
    memorised = Suggestion.objects.filter(answer__in=first).order_by("pk").values_list("credit", flat=True)
    assert [2 * credit for credit in memorised] == points
    figures = compare().context["blind"].agreement()
    assert (figures.count, figures.mae, figures.pearson) == (20, 1, None)
