"""Which answer to mark next: the one whose mark removes most of the error that is left in the class."""

import numpy as np

from grading.scoring.adaptive.process import NOISE, Process
from grading.scoring.adaptive.style import Style
from grading.scoring.adaptive.vectors import evenly

MOST_CANDIDATES = 256
MOST_PLANNED = 64  # every mark brings a new plan, so there is no call to look further


def review_order(
    process: Process, style: Style, rows: np.ndarray, credits: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """`rows`, from the first to review. `counts` says how many students gave each row's answer."""
    credits = credits.clip(0, 1)
    # A suggestion errs most in the middle of the scale.
    stakes = counts * (credits * (1 - credits) + 0.1)
    rows = rows[np.argsort(-stakes[rows], kind="stable")]
    commonest = MOST_CANDIDATES // 4
    candidates = np.concatenate([rows[:commonest], evenly(rows[commonest:], MOST_CANDIDATES - commonest)])
    planned = candidates[plan(process.covariance(candidates, style), stakes[candidates])]
    return np.concatenate([planned, rows[~np.isin(rows, planned)]])


def plan(covariance: np.ndarray, stakes: np.ndarray) -> list[int]:
    """Greedily: a mark removes all of its own answer's error, and some of the variance of the rest."""
    covariance, stakes = covariance.astype(np.float32), stakes.astype(np.float32)
    order = []
    for _ in range(min(len(stakes), MOST_PLANNED)):
        variance = covariance.diagonal() + np.float32(NOISE)
        errors = np.sqrt(variance)
        slopes = stakes / (2 * errors)
        gains = stakes * errors + (slopes @ covariance**2 - slopes * covariance.diagonal() ** 2) / variance
        best = int(np.where(stakes > 0, gains, -1).argmax())
        order.append(best)
        stakes[best] = 0
        covariance -= np.outer(covariance[best], covariance[best] / variance[best])
    return order
