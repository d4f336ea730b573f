"""The second layer: how this course is marked, learnt from the marks of all its questions.

It is a Bayesian ridge regression on what the prior got wrong. Each question's evidence is weighed by its own
Gaussian process, so the sum over questions gives the same result as one model of the whole course.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from grading.scoring.adaptive.prior import LEVEL, Estimate, Prior
from grading.scoring.vectors import dots

# How far an instructor may be expected to depart from the prior, in units of the question's own departures.
STRICTNESS, SLOPE, CURVE, TASTE = 1.4, 0.4, 0.3, 0.1

NEAREST = 5  # examples whose marks a prediction keeps
SUMMARY_VERSION = 3  # raise it whenever `Evidence` is written or computed in another way


def outcomes_of(marks: np.ndarray) -> np.ndarray:
    """What is predicted of a mark: its credit, whether it is full, and whether it is zero.

    Part marks are often a kind of answer of their own, and not halfway between right and wrong.
    """
    return np.column_stack([marks, marks == 1, marks == 0])


def prior_outcomes(credits: np.ndarray) -> np.ndarray:
    return np.column_stack([credits, credits, 1 - credits])


def with_rubric(outcomes: np.ndarray, by_ticks: np.ndarray) -> np.ndarray:
    """`by_ticks` holds the outcomes that a rubric predicts, then their share, which is 0 with no rubric."""
    return outcomes + by_ticks[:, 3:] * (by_ticks[:, :3] - outcomes)


def traits(estimate: Estimate) -> np.ndarray:
    """What the course's weights apply to, for each row."""
    lead = (estimate.credits - LEVEL) / 0.3
    return np.column_stack(
        [np.full_like(lead, STRICTNESS), SLOPE * lead, CURVE * lead**2, TASTE * estimate.signals]
    )


class Prediction(NamedTuple):
    outcomes: np.ndarray  # rows × `outcomes_of`; they may stray outside 0 to 1
    variances: np.ndarray  # in the kernel's units, so only their ratios mean anything
    priors: np.ndarray
    near_marks: np.ndarray  # rows × NEAREST
    nearness: np.ndarray  # of those examples, from 0 to 1

    @property
    def credits(self) -> np.ndarray:
        return self.outcomes[:, 0]


@cache
def trial_type(traits: int) -> np.dtype:
    """A mark, and the terms that give its prediction without that mark under any course weights."""
    return np.dtype(
        [
            ("mark", "<f4"),
            ("residuals", "<f2", 3),
            ("precision", "<f2"),
            ("pulls", "<f2", traits),
            ("prior", "<f2"),
            ("near_marks", "<f2", NEAREST),
            ("nearness", "<f2", NEAREST),
            ("by_ticks", "<f2", 4),
        ]
    )


class Evidence(NamedTuple):
    """What one question's marks say of the course. It does not depend on any other question."""

    gram: np.ndarray  # traits × traits
    moments: np.ndarray  # traits × outcomes
    trials: np.ndarray  # of `trial_type`, for some of the marks
    model: str = ""  # a digest of the language model's name, if any trial has its opinion
    opinions: np.ndarray = np.zeros((0, 2))  # each trial's opinion and its correction, or NaN

    def to_text(self, prior: Prior) -> str:
        arrays = self.gram.astype("<f4"), self.moments.astype("<f4"), self.trials
        parts = [b64encode(array.tobytes()).decode() for array in arrays]
        if self.model:
            parts += [self.model, b64encode(self.opinions.astype("<f2").tobytes()).decode()]
        return summary_prefix(prior) + " ".join(parts)

    @classmethod
    def from_text(cls, text: str) -> "Evidence":
        parts = text.split(" ")[1:]
        gram, moments, trials = map(b64decode, parts[:3])
        model, opinions = parts[3:] or ("", "")
        size = len(moments) // 12
        return cls(
            np.frombuffer(gram, "<f4").reshape(size, size),
            np.frombuffer(moments, "<f4").reshape(size, 3),
            np.frombuffer(trials, trial_type(size)),
            model,
            np.frombuffer(b64decode(opinions), "<f2").reshape(-1, 2),
        )


def summary_prefix(prior: Prior) -> str:
    return f"{SUMMARY_VERSION}:{prior.digest} "


class Style:
    def __init__(self, evidence: Sequence[Evidence], signals: int) -> None:
        size = 3 + signals
        self.covariance = np.linalg.inv(sum((each.gram for each in evidence), np.eye(size)))
        self.weights = self.covariance @ sum((each.moments for each in evidence), np.zeros((size, 3)))
        self.trials = np.frombuffer(b"".join(each.trials.data for each in evidence), trial_type(size))

    def left_out(self, trials: np.ndarray) -> Prediction:
        """What each trial's answer would get without its own mark."""
        pulls = trials["pulls"].astype(float)
        variances = 1 / (trials["precision"] - dots(pulls @ self.covariance, pulls)).clip(min=0.01)
        errors = (trials["residuals"] - pulls @ self.weights) * variances[:, None]
        kept = (trials[name].astype(np.float32) for name in ("prior", "near_marks", "nearness"))
        outcomes = with_rubric(outcomes_of(trials["mark"]) - errors, trials["by_ticks"])
        return Prediction(outcomes, variances, *kept)
