import numpy as np
import pytest

from grading.scoring.protocols import PROTOCOLS, baselines, marks_of, runs, stratified_folds
from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ScorerOutput, ScoringError

COURSE = CourseInput(
    [QuestionInput("?", [], [AnswerInput(str(n), n % 2) for n in range(size)]) for size in (20, 30)]
)
PEEKED, HIDDEN = 0.75, 0.25


def peek(course):
    """Tells which marks it was shown, and asks for the last answers first."""
    return [
        [
            ScorerOutput(
                HIDDEN if answer.mark is None else PEEKED, "peek", review_rank=len(question.answers) - n
            )
            for n, answer in enumerate(question.answers)
        ]
        for question in course.questions
    ]


@pytest.mark.parametrize(
    ("protocol", "count", "hidden", "counted"),
    [
        ("cold", 1, 50, 50),
        ("five", 5, 40, 40),
        ("most", 5, 10, 10),
        ("fifth", 1, 40, 50),
        ("fifth-random", 5, 40, 50),
        ("10-fold", 1, 50, 50),
    ],
)
def test_each_protocol_shows_and_counts_what_it_says(protocol, count, hidden, counted):
    found = list(runs(protocol, COURSE, peek))
    assert len({run.credit.tobytes() for run in found}) == count
    assert {((run.credit == HIDDEN).sum(), run.counted.sum()) for run in found} == {(hidden, counted)}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_no_suggestion_counts_that_saw_its_own_mark(protocol):
    assert not any(PEEKED in run.credit[run.counted] for run in runs(protocol, COURSE, peek))


def test_fifth_follows_the_review_order_and_takes_those_marks_as_exact():
    [run] = runs("fifth", COURSE, peek)
    assert run.credit[15:20].tolist() == [HIDDEN, 0, 1, 0, 1]


def test_fifth_is_random_for_a_method_that_needs_marks():
    def needy(course):
        if np.isnan(marks_of(course)).all():
            raise ScoringError("too few marks")
        return peek(course)

    assert len(list(runs("fifth", COURSE, needy))) == 5


def test_every_fold_has_its_share_of_each_mark():
    marks = np.array([0] * 70 + [0.5] * 10 + [1] * 20)
    folds = stratified_folds(marks)
    assert {tuple(sorted(marks[folds == fold])) for fold in range(10)} == {(*[0] * 7, 0.5, 1, 1)}


def test_the_baseline_is_the_mean_of_the_marks_shown():
    run = next(runs("five", COURSE, baselines(COURSE)["mean mark"]))
    assert run.credit[0] == pytest.approx(marks_of(COURSE)[:20][~run.counted[:20]].mean())
