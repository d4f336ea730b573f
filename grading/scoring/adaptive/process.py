"""The third layer: a Gaussian process for what counts in one question."""

import numpy as np

from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.prior import Estimate
from grading.scoring.adaptive.style import (
    NEAREST,
    Evidence,
    Prediction,
    Style,
    outcomes_of,
    prior_outcomes,
    traits,
    trial_type,
    with_rubric,
)
from grading.scoring.vectors import dots, evenly

# Two answers are alike as exp(-distance²). These weigh each part of that squared distance.
GIST, TOKENS, WORDS, NEGATION, PRIOR, LENGTH = 0.6, 3.0, 1.0, 0.25, 2.5, 0.07
WORDING = 0.25  # the weight of shared wording, which is added to that
NOISE = 0.18  # the variance of a mark, however many share it: equal answers are judged once
REFERENCE_NOISE = 0.5  # a reference is a marked example, but in the instructor's words

MOST_EXAMPLES = 500  # time grows with their cube
MOST_TRIALS = 100
BLOCK = 1024  # rows predicted at once


class Process:
    """`examples` are the rows whose credit is known; `is_marked` says which rows a person marked."""

    def __init__(
        self,
        cohort: Cohort,
        estimate: Estimate,
        examples: np.ndarray,
        credits: np.ndarray,
        is_marked: np.ndarray,
        by_ticks: np.ndarray,
    ) -> None:
        features, self.by_ticks = cohort.features, by_ticks
        self.prior, self.traits, self.wordings = estimate.credits, traits(estimate), cohort.wordings
        parts = [
            features.gists * GIST**0.5,
            features.tokens.shares * np.sqrt(TOKENS * features.tokens.weights),
            features.words.shares * np.sqrt(WORDS * features.words.weights),
            features.facts["is_negative"][:, None] * NEGATION**0.5,
            self.prior[:, None] * PRIOR**0.5,
            features.facts["length"][:, None] * LENGTH**0.5,
        ]
        self.places = np.concatenate(parts, axis=1, dtype=np.float32)
        self.norms = dots(self.places, self.places)

        self.rows = rows = evenly(examples[np.argsort(self.prior[examples], kind="stable")], MOST_EXAMPLES)
        self.is_marked, self.credits = is_marked[rows], credits[rows]
        self.tried = evenly(np.flatnonzero(self.is_marked), MOST_TRIALS)  # places among the examples
        self.among_examples = self.kernel(rows, rows)
        noise = np.where(self.is_marked, NOISE, REFERENCE_NOISE)
        self.precision = np.linalg.inv(self.among_examples + np.diag(noise))
        self.pulls = self.precision @ self.traits[rows]
        self.residuals = self.precision @ (outcomes_of(self.credits) - prior_outcomes(self.prior[rows]))

    def kernel(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        nearness = (
            2 * self.places[rows] @ self.places[columns].T - self.norms[rows, None] - self.norms[columns]
        )
        return np.exp(nearness) + WORDING * self.wordings[rows] @ self.wordings[columns].T

    def evidence(self) -> Evidence | None:
        """What the marks add to what the references say, which is nothing of the instructor's strictness."""
        if not self.is_marked.any():
            return None
        pulls, residuals = self.pulls[self.is_marked], self.residuals[self.is_marked]
        whitened = np.linalg.solve(self.precision[np.ix_(self.is_marked, self.is_marked)], pulls)
        return Evidence(pulls.T @ whitened, whitened.T @ residuals, self.trials())

    def trials(self) -> np.ndarray:
        """Marked examples, from weak to strong, on which to try the predictions."""
        chosen = self.tried
        trials = np.zeros(len(chosen), trial_type(self.traits.shape[1]))
        trials["mark"], trials["prior"] = self.credits[chosen], self.prior[self.rows[chosen]]
        trials["residuals"], trials["pulls"] = self.residuals[chosen], self.pulls[chosen]
        trials["precision"] = self.precision.diagonal()[chosen]
        trials["by_ticks"] = self.by_ticks[self.rows[chosen]]
        to_others = self.among_examples[chosen]
        to_others[np.arange(len(chosen)), chosen] = 0
        trials["near_marks"], trials["nearness"] = self.nearest(to_others)
        return trials

    def nearest(self, across: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The credit and nearness of each row's nearest examples, from its kernel with them all."""
        credits, nearness = np.zeros((2, len(across), NEAREST), np.float32)
        across, rows = across.copy(), np.arange(len(across))
        for place in range(min(NEAREST, len(self.rows))):  # quicker than a partition
            best = across.argmax(axis=1)
            credits[:, place], nearness[:, place] = self.credits[best], across[rows, best]
            across[rows, best] = 0
        return credits, nearness.clip(min=0) / (1 + WORDING)

    def predict(self, rows: np.ndarray, style: Style) -> Prediction:
        size, priors, its_traits = len(rows), self.prior[rows], self.traits[rows]
        outcomes = prior_outcomes(priors) + its_traits @ style.weights
        variances = np.full(size, 1 + WORDING + NOISE)
        near_marks, nearness = np.zeros((2, size, NEAREST), np.float32)
        residuals = self.residuals - self.pulls @ style.weights
        precision = self.precision.astype(np.float32)
        for start in range(0, size, BLOCK):
            block = slice(start, start + BLOCK)
            across = self.kernel(rows[block], self.rows)
            outcomes[block] += across @ residuals
            unexplained = its_traits[block] - across @ self.pulls
            variances[block] += dots(unexplained @ style.covariance, unexplained)
            variances[block] -= dots(across @ precision, across)
            near_marks[block], nearness[block] = self.nearest(across)
        return Prediction(with_rubric(outcomes, self.by_ticks[rows]), variances, priors, near_marks, nearness)

    def covariance(self, rows: np.ndarray, style: Style) -> np.ndarray:
        """What is still unknown of these rows' credits."""
        across = self.kernel(rows, self.rows)
        unexplained = self.traits[rows] - across @ self.pulls
        return (
            self.kernel(rows, rows)
            - across @ self.precision @ across.T
            + unexplained @ style.covariance @ unexplained.T
        )
