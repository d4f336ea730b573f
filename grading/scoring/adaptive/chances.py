"""The chance of each mark, from how this course's marks fell around predictions that were made without them.

Marks bunch at the ends of the scale, and some courses use only its ends, so no bell curve fits them. This is
a conditional logit: a mark's chance is its count in the course × exp(weights · clues to that mark).
"""

import numpy as np

from grading.scoring.adaptive.prior import LEVEL
from grading.scoring.adaptive.style import Prediction, Style

BINS = 40  # marks that round to the same fortieth count as the commonest of them
MOST_CELLS = 24_000  # trials × marks, which the time of a fit grows with
SAME_MARK = 2  # a neighbour speaks for the marks within so many bins of its own

# Until a course shows how its marks fall, the guess is that they spread widely and many are all or nothing.
GUESSED_MARKS = np.linspace(0, 1, 11)
GUESSED_COUNTS = 1 / 11 + np.isin(GUESSED_MARKS, (0, 1)) / 2
GUESSED_ERROR, GUESSED_ERROR_COUNT = 0.3, 4
GUESSED_WEIGHTS = np.array([0, 0, 0, 0, 0.3, 0.5, 0.5, 0.5, 0.3, 0], np.float32)  # in the order of `clues`
RIDGE = 2


class Chances:
    def __init__(self, style: Style, trials: np.ndarray) -> None:
        trials = trials[drawn(trials, MOST_CELLS // len(scale_of(trials["mark"])[0]))]
        given, predicted = trials["mark"].astype(float).round(6), style.left_out(trials)
        self.trial_count = len(trials)
        self.marks, columns = scale_of(given)
        counts = np.bincount(columns, minlength=len(self.marks)).astype(np.float32)
        counts[np.isin(bin_of(self.marks), bin_of(GUESSED_MARKS))] += GUESSED_COUNTS
        self.shares = counts / counts.sum()

        self.usual_error = usual_error(given - predicted.credits)
        self.usual_variance = predicted.variances.mean() if len(given) else None
        weights = fit_weights(self.clues(predicted), self.shares, columns, GUESSED_WEIGHTS)
        self.weights = weights / caution(len(given))

    def of(self, predicted: Prediction) -> np.ndarray:
        """Rows × `marks`."""
        return chances_from(self.clues(predicted), self.shares, self.weights)

    def clues(self, predicted: Prediction) -> np.ndarray:
        """Clues × rows × marks. A row that the process knows better than usual gives stronger clues."""
        marks = self.marks.astype(np.float32)
        credit, full, zero = predicted.outcomes.T.clip(0, 1).astype(np.float32)[:, :, None]
        variances = predicted.variances[:, None]
        sureness = ((self.usual_variance or variances) / variances).astype(np.float32) ** 0.75
        distance = (marks - credit) / self.usual_error * np.sqrt(sureness)
        height, is_full, is_zero = 2 * marks - 1, marks == 1, marks == 0
        clues = [
            height,  # these four reshape the course's counts
            height**2,
            is_full,
            is_zero,
            -(distance**2) / 2,
            -np.abs(distance),
            is_full * sureness * (4 * full - 2),
            is_zero * sureness * (4 * zero - 2),
            self.support(predicted),
            height * 2 * (predicted.priors[:, None] - LEVEL),
        ]
        return np.stack(np.broadcast_arrays(*clues), dtype=np.float32)

    def support(self, predicted: Prediction) -> np.ndarray:
        """How much commoner each mark is among a row's nearest examples than in the whole course."""
        is_same = (np.abs(np.arange(BINS + 1)[:, None] - bin_of(self.marks)) <= SAME_MARK).astype(np.float32)
        votes = np.einsum("rn,rnm->rm", predicted.nearness**4, is_same[bin_of(predicted.near_marks)])
        usual = is_same[bin_of(self.marks)] @ self.shares
        return np.log1p(10 * votes / usual)


def usual_error(errors: np.ndarray) -> float:
    squares = (errors**2).sum() + GUESSED_ERROR_COUNT * GUESSED_ERROR**2
    return float(squares / (len(errors) + GUESSED_ERROR_COUNT)) ** 0.5


def caution(marks: int) -> float:
    """Weights that were fitted to a few marks are too sure of themselves, so they are divided by this."""
    return (1 + 20 / (marks + 5)) ** 0.5


def drawn(trials: np.ndarray, most: int) -> np.ndarray:
    """Indexes, by a hash of the prior, which no mark changes: a fresh draw would shake every risk."""
    draws = trials["prior"].view("<u2") * np.uint16(40503)
    return np.argsort(draws, kind="stable")[:most]


def bin_of(marks: np.ndarray) -> np.ndarray:
    return np.rint(marks * BINS).astype(int)


def scale_of(given: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The marks that have a chance, from 0 to 1, and where each given one stands among them."""
    values, counts = np.unique(given, return_counts=True)
    ascending = np.array([*GUESSED_MARKS.round(6), *values[np.argsort(counts, kind="stable")], 0, 1])
    by_bin = dict(zip(bin_of(ascending).tolist(), ascending.tolist(), strict=True))  # the last one stays
    marks = np.sort(list(by_bin.values()))
    return marks, np.searchsorted(bin_of(marks), bin_of(given))


def chances_from(clues: np.ndarray, shares: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.tensordot(weights, clues, 1)
    odds = shares * np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fit_weights(clues: np.ndarray, shares: np.ndarray, columns: np.ndarray, guess: np.ndarray) -> np.ndarray:
    """By Newton's method, pulled towards the guess. `columns` says which mark each row was given."""
    weights, size = guess.copy(), len(clues)
    observed = clues[:, np.arange(len(columns)), columns].sum(axis=1)
    for _ in range(20):
        weighted = clues * chances_from(clues, shares, weights)
        expected = np.einsum("crm->cr", weighted)
        curvature = weighted.reshape(size, -1) @ clues.reshape(size, -1).T - expected @ expected.T
        slope = observed - expected.sum(axis=1) - RIDGE * (weights - guess)
        step = np.linalg.solve(curvature + RIDGE * np.eye(size), slope)
        weights += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 0.02:
            break
    return weights
