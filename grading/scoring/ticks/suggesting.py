"""From the chances of an answer's ticks to what they say of its mark, and to the one set to suggest."""

from copy import copy

import numpy as np

from grading.scoring.rubric.items import SURE, SuggestedTick, most_points
from grading.scoring.stopping import TOLERANCE
from grading.scoring.ticks.learning import learn_log_odds
from grading.scoring.ticks.matching import Matches
from grading.scoring.ticks.prior import TickPrior, chance_of
from grading.scoring.ticks.tick_sets import TickSets

CERTAIN = 40  # as log-odds
FEWEST_TICKS = 2  # by markers, before an item that adds no points is suggested
FEWEST_VERDICTS = 3  # on each item that adds points, before a sum is trusted
SHARE = 0.5  # of the predicted mark that comes from the ticks; the rest is the whole answer's
WORTH = 1.5  # how much less likely a set may be, as a logarithm, for each unit that its sum is worth more


class Ticking:
    """A rubric with its ticks so far. Each array has a row for each of the texts of `matches`."""

    def __init__(
        self,
        matches: Matches,
        prior: TickPrior,
        verdicts: np.ndarray,
        is_example: np.ndarray,
        has_mark: np.ndarray,
    ) -> None:
        self.rubric, self.matches, self.verdicts = matches.rubric, matches, verdicts
        self.points = np.array([item.points for item in self.rubric.items])
        self.is_decided, self.is_written = np.isfinite(verdicts), matches.voices[:, None] > 0
        self.lessons = np.where(is_example[:, None] & self.is_written, verdicts, np.nan)
        is_new = np.isfinite(self.lessons).sum(axis=0) < FEWEST_VERDICTS
        self.has_new_item = bool(is_new[self.points > 0].any())
        # A marked text is predicted without its own ticks, so that the scorer can be tried on it.
        self.is_fixed = self.is_decided & ~has_mark[:, None]
        self.follow(learn_log_odds(matches, prior, self.lessons))

    def follow(self, log_odds: np.ndarray) -> None:
        self.log_odds, is_fixed, is_ticked = log_odds, self.is_fixed, self.verdicts > 0.5
        self.chances = np.where(self.is_decided, is_ticked, chance_of(log_odds) * self.is_written)
        has_ground = ((self.lessons > 0.5).sum(axis=0) >= FEWEST_TICKS) & (chance_of(log_odds) >= SURE)
        self.is_left_out = ~is_fixed & ~(self.is_written & ((self.points > 0) | has_ground))
        is_free = ~is_fixed & ~self.is_left_out
        certain = np.where(is_fixed & is_ticked, CERTAIN, -CERTAIN)
        self.sets = TickSets(self.rubric, np.where(is_free, log_odds, certain), is_free)

    def with_log_odds(self, log_odds: np.ndarray) -> "Ticking":
        other = copy(self)
        other.follow(log_odds)
        return other

    def outcomes(self) -> np.ndarray:
        """Each text's expected sum, and the chances that it is full and that it is zero."""
        chances = self.sets.chances()
        sums = self.sets.sums[:, : self.sets.varied] / (most_points(self.rubric) or 1)
        return np.column_stack([(chances * each).sum(axis=1) for each in (sums, sums > 0.999, sums == 0)])

    def shares(self) -> np.ndarray:
        """The weight of `outcomes` in each prediction. Items that cover few of the points say little."""
        return SHARE * most_points(self.rubric) * self.rubric.adds_points * self.matches.voices

    def best_sums(self, rows: np.ndarray, worth: np.ndarray) -> np.ndarray:
        """The sum to suggest for each of these rows, given what each set's is worth as a suggestion."""
        return self.sets.sums[rows, (WORTH * worth - self.sets.surprise[rows]).argmax(axis=1)]

    def deduction_risks(self) -> np.ndarray:
        """The chance of a large deduction that no set holds, for want of ground."""
        return (self.chances * (self.is_left_out & (self.points < -TOLERANCE))).max(axis=1)

    def ticks_for(self, marks: np.ndarray) -> tuple[list[tuple[SuggestedTick, ...]], np.ndarray]:
        """The likeliest of each text's sets that come nearest to its mark, and the sum of that set.

        Where no item adds points, any set will do that deducts no more than the mark has lost.
        """
        shortfalls = marks[:, None] - self.sets.sums
        faults = np.abs(shortfalls) if self.rubric.adds_points else shortfalls.clip(min=0)
        is_least = faults < faults.min(axis=1, keepdims=True) + 1e-7
        rows, best = np.arange(len(marks)), np.where(is_least, self.sets.surprise, np.inf).argmin(axis=1)
        ticks = np.where(self.is_decided, self.verdicts > 0.5, self.sets.ticks[:, rows, best].T)

        ids = np.tile([item.id for item in self.rubric.items], len(ticks))
        starts, ends = self.matches.answers.spans[self.matches.best.ravel()].T
        columns = [
            each.ravel().tolist() for each in (ids, ticks, self.chances, starts, ends, self.is_decided)
        ]
        flat, width = list(map(SuggestedTick._make, zip(*columns, strict=True))), len(self.points)
        return [tuple(flat[at : at + width]) for at in range(0, len(flat), width)], self.sets.sums[rows, best]
