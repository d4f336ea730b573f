"""The second layer: how this course is marked, learnt from the marks of all its questions.

It is a Bayesian ridge regression on what the prior got wrong. Each question's evidence is weighed by its own
Gaussian process, so the sum over questions gives the same result as one model of the whole course.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grading.scoring.adaptive.prior import LEVEL, Estimate
from grading.scoring.adaptive.vectors import dots

# How far an instructor may be expected to depart from the prior, in units of the question's own departures.
STRICTNESS, SLOPE, CURVE, TASTE = 1.4, 0.4, 0.3, 0.1


def traits(estimate: Estimate) -> np.ndarray:
    """What the course's weights apply to, for each row."""
    lead = (estimate.credits - LEVEL) / 0.3
    return np.column_stack(
        [np.full_like(lead, STRICTNESS), SLOPE * lead, CURVE * lead**2, TASTE * estimate.signals]
    )


class Prediction(NamedTuple):
    credits: np.ndarray  # they may stray outside 0 to 1
    variances: np.ndarray  # in the kernel's units, so only their ratios mean anything


class Evidence(NamedTuple):
    """What one question's marks say of the course. It does not depend on any other question."""

    gram: np.ndarray  # traits × traits
    moment: np.ndarray
    # For some marks: the mark, then the terms that give its leave-one-out error under any course weights.
    trials: np.ndarray

    def to_text(self, prior_digest: str) -> str:
        arrays = self.gram.astype("<f4"), self.moment.astype("<f4"), self.trials.astype("<f2")
        return " ".join([prior_digest, *(b64encode(array.tobytes()).decode() for array in arrays)])

    @classmethod
    def from_text(cls, text: str) -> "Evidence":
        gram, moment, trials = map(b64decode, text.split(" ")[1:])
        size = len(moment) // 4
        return cls(
            np.frombuffer(gram, "<f4").reshape(size, size),
            np.frombuffer(moment, "<f4"),
            np.frombuffer(trials, "<f2").reshape(-1, 3 + size),
        )


class Style:
    def __init__(self, evidence: Sequence[Evidence], signals: int) -> None:
        size = 3 + signals
        self.covariance = np.linalg.inv(sum((each.gram for each in evidence), np.eye(size)))
        self.weights = self.covariance @ sum((each.moment for each in evidence), np.zeros(size))
        self.trials = np.concatenate([np.zeros((0, 3 + size)), *(each.trials for each in evidence)])

    def left_out(self, trials: np.ndarray) -> Prediction:
        """What each trial's answer would get without its own mark."""
        marks, residuals, precisions, pulls = trials[:, 0], trials[:, 1], trials[:, 2], trials[:, 3:]
        variances = 1 / (precisions - dots(pulls @ self.covariance, pulls)).clip(min=0.01)
        return Prediction(marks - (residuals - pulls @ self.weights) * variances, variances)
