"""The quickest of the published figures, so that a change which spoils them is noticed."""

import numpy as np
import pytest

from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.adaptive import Adaptive
from grading.scoring.finish import finish
from grading.scoring.metrics import mae, pearson, rmse
from grading.scoring.protocols import marks_of, runs
from grading.scoring.stopping import Target
from tests.datasets import dataset


@pytest.fixture(scope="module")
def course():
    return course_of(read_answer_sheet(dataset("mohler2009.csv").read_bytes()))


@pytest.fixture(scope="module")
def scorer(course, encoder):
    return Adaptive.of(course, encoder).suggest


def test_the_targets_hold_and_save_reading(course, scorer):
    ends = finish(course, scorer)
    two, five = ends[Target.TWO], ends[Target.FIVE]
    assert two.off <= 0.03 * two.answers and five.off <= 0.06 * five.answers
    assert five.read < min(two.read, 0.5 * five.answers)
    assert five.lose_points < 0.1 * five.deserve_full
    assert ends[Target.FULL_MARKS].lose_points == 0


def test_marks_improve_the_suggestions_and_the_intervals_hold(course, scorer):
    marks = marks_of(course)
    cold, five, most, ordered, unordered = (
        next(runs(protocol, course, scorer, seeds=1))
        for protocol in ("cold", "five", "most", "fifth", "fifth-random")
    )

    assert pearson(cold.credit, marks) > 0.62
    errors = [rmse(run.credit[run.counted], marks[run.counted]) for run in (cold, five, most)]
    assert errors[0] > 0.17 > max(errors[1:])
    assert mae(ordered.credit, marks) < mae(unordered.credit, marks)
    assert np.mean(((five.low <= marks) & (marks <= five.high))[five.counted]) > 0.85
