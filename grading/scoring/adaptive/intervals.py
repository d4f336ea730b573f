"""90% intervals, from how this course's marks fell around suggestions that were made without them.

Marks bunch at the ends of the scale, and some courses use only its ends, so no bell curve fits them. This is
an ordinal regression: P(mark ≤ m) = logistic(cut[m] - slope × suggestion).
"""

import numpy as np

from grading.scoring.adaptive.style import Prediction, Style

TAIL = 0.05
SUGGESTIONS = np.linspace(-0.2, 1.2, 57)  # before they are clipped, since beyond the scale is surer still
MARKS = np.linspace(0, 1, 121)  # holds the thirds, eighths and tenths

# Until a course shows how its marks fall, the guess is that they spread widely and some are all or nothing.
GUESS_SPREAD, GUESS_ALL_OR_NOTHING = 0.15, 0.25
GUESS_WEIGHT = 6  # in marks


class Intervals:
    def __init__(self, style: Style, trials: np.ndarray) -> None:
        marks, (credits, variances) = trials[:, 0], style.left_out(trials)
        counts = np.zeros((len(SUGGESTIONS), len(MARKS)))
        np.add.at(counts, (nearest(SUGGESTIONS, credits), nearest(MARKS, marks)), 1)
        at_most = counts.cumsum(axis=1) + GUESS_WEIGHT / len(SUGGESTIONS) * guess()
        self.log_odds = ordinal_regression(at_most[:, :-1], at_most[:, -1:]).astype(np.float32)
        self.usual_variance = variances.mean() if len(marks) else None

    def around(self, predicted: Prediction) -> tuple[np.ndarray, np.ndarray]:
        """Wider where less is known than in the trials, as in a question with no marks, and the reverse."""
        doubt = (predicted.variances / (self.usual_variance or predicted.variances)) ** (1 / 3)
        reach = (np.log(1 / TAIL - 1) * doubt)[:, None]
        log_odds, credits = (
            self.log_odds[nearest(SUGGESTIONS, predicted.credits)],
            predicted.credits.clip(0, 1),
        )
        low, high = MARKS[(log_odds <= -reach).sum(axis=1)], MARKS[(log_odds < reach).sum(axis=1)]
        return np.minimum(low, credits), np.maximum(high, credits)


def guess() -> np.ndarray:
    """P(mark ≤ m) for each suggestion and each m."""
    spread = logistic((MARKS - SUGGESTIONS[:, None]) / GUESS_SPREAD)
    nothing = 1 - SUGGESTIONS[:, None].clip(0.05, 0.95)
    return np.where(MARKS < 1, spread + GUESS_ALL_OR_NOTHING * (nothing - spread), 1)


def ordinal_regression(at_most: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """The log odds of mark ≤ m, by Newton's method, with the cuts eliminated from each step."""
    x = SUGGESTIONS[:, None] - np.average(SUGGESTIONS, weights=totals[:, 0])
    cuts, slope = np.zeros(at_most.shape[1]), 0.0
    for _ in range(30):
        chances = logistic(cuts - slope * x)
        errors, weights = at_most - totals * chances, totals * chances * (1 - chances) + 1e-9
        centres = (weights * x).sum(axis=0) / weights.sum(axis=0)
        step = -(errors * (x - centres)).sum() / (weights * (x - centres) ** 2).sum()
        moves = errors.sum(axis=0) / weights.sum(axis=0) + step * centres
        size = np.abs(moves).max() + abs(step)
        cuts, slope = cuts + moves / max(1, size / 4), slope + step / max(1, size / 4)
        if size < 0.01:
            break
    return cuts - slope * x


def logistic(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(x / 2)


def nearest(grid: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.rint((values - grid[0]) / (grid[1] - grid[0])).astype(int).clip(0, len(grid) - 1)
