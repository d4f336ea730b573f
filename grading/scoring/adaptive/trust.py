"""How far a language model's opinions count, learnt from the answers that have both a mark and an opinion.

This is a second step, on top of the local predictions, and it never changes them. So an answer with no
opinion has the same risk whichever others have one.
"""

from collections.abc import Sequence

import numpy as np

from grading.scoring.adaptive.chances import (
    MOST_CELLS,
    Chances,
    caution,
    chances_from,
    drawn,
    fit_weights,
    usual_error,
)
from grading.scoring.adaptive.prior import LEVEL
from grading.scoring.adaptive.style import Evidence, Style
from grading.scoring.stopping import FEWEST_MARKS

# An opinion is set aside unless its share of the credit is this much, and so many standard errors above none.
LEAST_SHARE, LEAST_ERRORS = 0.15, 1.5
USUAL_SHARE = 0.5
SPREADS = np.array([0.4, 0.4, 0.1, 0.15])  # of each weight round its guess, in the order of `terms`
GUESSED_WEIGHTS = np.array([-0.3, 1, 0.6, -0.5], np.float32)  # in the order of `clues`


class Trust:
    """In one model. Arrays named `opinions` have a row for each answer: its credit and its correction."""

    def __init__(self, style: Style, chances: Chances, evidence: Sequence[Evidence], model: str) -> None:
        own = [each for each in evidence if each.model == model]
        trials = np.concatenate([style.trials[:0], *(each.trials for each in own)])
        opinions = np.concatenate([np.zeros((0, 2)), *(each.opinions for each in own)])
        asked = np.flatnonzero(np.isfinite(opinions[:, 0]))
        chosen = asked[drawn(trials[asked], MOST_CELLS // len(chances.marks))]
        trials, opinions = trials[chosen], opinions[chosen]
        self.marks, self.mark_shares = chances.marks, chances.shares
        self.is_tested = len(trials) >= FEWEST_MARKS
        predicted = style.left_out(trials)
        given, local = trials["mark"].astype(float), predicted.credits.clip(0, 1)

        # A ridge regression. Each question has its own guess of the share, so that part is kept apart.
        its_terms, pull = terms(local, opinions), np.diag((chances.usual_error / SPREADS) ** 2)
        inverse = np.linalg.inv(its_terms.T @ its_terms + pull)
        self.from_marks = inverse @ its_terms.T @ (given - local)
        self.from_guess = inverse @ pull @ [1, 1, 0, 0]
        self.least_share = max(LEAST_SHARE, LEAST_ERRORS * chances.usual_error * inverse[0, 0] ** 0.5)

        credits = self.credits(local, opinions, USUAL_SHARE)
        self.usual_error = usual_error(given - credits)
        columns = np.abs(given[:, None] - self.marks).argmin(axis=1)
        local_chances = chances.of(predicted)
        clues = self.clues(local_chances, credits, opinions)
        guess = GUESSED_WEIGHTS * min(1, self.share(USUAL_SHARE) / USUAL_SHARE)
        self.clue_weights = fit_weights(clues, local_chances, columns, guess) / caution(len(given))

    def share(self, guess: float) -> float:
        """How far a credit moves from the local one towards the opinion."""
        return float(self.from_marks[0] + guess * self.from_guess[0])

    def credits(self, local: np.ndarray, opinions: np.ndarray, guess: float) -> np.ndarray:
        return (local + terms(local, opinions) @ (self.from_marks + guess * self.from_guess)).clip(0, 1)

    def chances(self, local_chances: np.ndarray, credits: np.ndarray, opinions: np.ndarray) -> np.ndarray:
        return chances_from(self.clues(local_chances, credits, opinions), local_chances, self.clue_weights)

    def clues(self, local_chances: np.ndarray, credits: np.ndarray, opinions: np.ndarray) -> np.ndarray:
        """Clues × rows × marks: what an opinion adds to the local chances."""
        height, opinion = 2 * self.marks - 1, opinions[:, :1]
        clues = [
            np.log(local_chances / self.mark_shares + 1e-4),  # a good model takes the local scorer's place
            -np.abs(self.marks - credits[:, None]) / self.usual_error,
            height * np.log((opinion + 0.03) / (1.03 - opinion)),  # an opinion of all or nothing is surer
            height,
        ]
        return np.stack(np.broadcast_arrays(*clues), dtype=np.float32)


def terms(local: np.ndarray, opinions: np.ndarray) -> np.ndarray:
    credits, corrections = opinions.T
    return np.column_stack([credits - local, corrections, np.ones(len(local)), local - LEVEL])
