"""Each item learns from its own ticks: a Gaussian process classifier on what the prior gets wrong."""

import numpy as np

from grading.scoring.ticks.matching import Matches
from grading.scoring.ticks.prior import TickPrior, chance_of
from grading.scoring.vectors import evenly

MOST_EXAMPLES = 120  # for one item; time grows with their cube
# The prior was fitted to items that add points. An answer that is merely like a mistake seldom makes it.
RARELY = -1.0


def learn_log_odds(matches: Matches, prior: TickPrior, verdicts: np.ndarray) -> np.ndarray:
    """Texts × items: the log-odds of a tick, as they would be without that text's own verdict.

    `verdicts` is 1 for a tick, 0 for an item that a marker saw and left, and NaN elsewhere.
    """
    log_odds = prior.log_odds(matches.signals)
    for at, item in enumerate(matches.rubric.items):
        first, ticks = log_odds[:, at], verdicts[:, at]
        if item.points <= 0:
            first = -np.logaddexp(0, -first - RARELY)  # under an even chance
        rows = np.flatnonzero(np.isfinite(ticks))
        if len(rows):
            rows = evenly(rows[np.lexsort((first[rows], ticks[rows]))], MOST_EXAMPLES)
            first = posterior(matches.traits(at, first), first, rows, ticks[rows])
        log_odds[:, at] = first
    return log_odds


def posterior(traits: np.ndarray, prior: np.ndarray, rows: np.ndarray, ticks: np.ndarray) -> np.ndarray:
    """By Laplace's approximation, with a linear kernel. Each of `rows` is predicted from the others."""
    examples = traits[rows]
    kernel, shift = (examples @ examples.T).astype(float), np.zeros(len(rows))
    for _ in range(10):
        chances = chance_of(prior[rows] + shift)
        noise = 1 / (chances * (1 - chances) + 0.01)
        # One step may not overshoot, as it would where the prior is sure and wrong.
        targets = shift + ((ticks - chances) * noise).clip(-6, 6)
        weights = np.linalg.solve(kernel + np.diag(noise), targets)
        before, shift = shift, kernel @ weights
        if np.abs(shift - before).max() < 0.1:
            break
    log_odds = prior + traits @ (weights.astype(np.float32) @ examples)
    log_odds[rows] = prior[rows] + targets - weights / np.linalg.inv(kernel + np.diag(noise)).diagonal()
    return log_odds
