"""Which answer to mark next, as a priority that compares across questions: the highest first."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from grading.scoring.adaptive.process import NOISE, Process
from grading.scoring.adaptive.style import Style
from grading.scoring.vectors import evenly

OPENING_MARKS = 3  # of each question, chosen for what they teach
MOST_CANDIDATES = 256
MOST_PLANNED = 64  # every mark brings a new plan, so there is no call to look further

RANDOM_SHARE = 0.03  # of the answers, which may come up however sure they look
MOST_RANDOM_PRIORITY = 0.5


def priorities_by_risk(risks: np.ndarray, counts: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """The chance that some student with that answer would get a mark that is off, or a random pick's turn.

    Without random picks, no mark would ever show that the scorer is wrong where it is sure.
    The draw is a hash of the text, so that the same answers are picked at every refresh.
    """
    draws = np.array([crc32(text.encode(errors="replace")) for text in texts]) / 2**32
    turns = MOST_RANDOM_PRIORITY * (1 - draws / RANDOM_SHARE)
    return np.maximum(1 - (1 - risks) ** counts, turns)


def opening_priorities(process: Process, style: Style, rows: np.ndarray, stakes: np.ndarray) -> np.ndarray:
    """For a question that lacks its opening marks. Above 1 for those of `rows` that would complete them."""
    order = teaching_order(process, style, rows, stakes)
    priorities = np.zeros(len(stakes))
    priorities[order] = (OPENING_MARKS + 1) / (process.is_marked.sum() + 1 + np.arange(len(order)))
    return priorities


def teaching_order(process: Process, style: Style, rows: np.ndarray, stakes: np.ndarray) -> np.ndarray:
    """`rows`, from the one whose mark removes most of the class's error. `stakes` weigh each one's error."""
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
