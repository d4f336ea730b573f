"""The quickest of the published figures, so that a change which spoils them is noticed."""

import numpy as np

from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.adaptive import Adaptive
from grading.scoring.metrics import mae, pearson, rmse
from grading.scoring.protocols import marks_of, runs
from tests.datasets import dataset


def test_marks_improve_the_suggestions_and_the_intervals_hold(encoder):
    course = course_of(read_answer_sheet(dataset("mohler2009.csv").read_bytes()))
    scorer, marks = Adaptive.of(course, encoder).suggest, marks_of(course)
    cold, five, most, ordered, unordered = (
        next(runs(protocol, course, scorer, seeds=1))
        for protocol in ("cold", "five", "most", "fifth", "fifth-random")
    )

    assert pearson(cold.credit, marks) > 0.62
    errors = [rmse(run.credit[run.counted], marks[run.counted]) for run in (cold, five, most)]
    assert errors[0] > 0.17 > max(errors[1:])
    assert mae(ordered.credit, marks) < mae(unordered.credit, marks)
    assert np.mean(((five.low <= marks) & (marks <= five.high))[five.counted]) > 0.85
