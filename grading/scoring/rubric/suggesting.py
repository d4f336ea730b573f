"""From the chances of an answer's ticks to what they say of its mark, and to the one set to suggest."""

from math import log

import numpy as np

from grading.scoring.rubric.items import SURE, Rubric, SuggestedTick, most_points
from grading.scoring.rubric.learning import learn_log_odds
from grading.scoring.rubric.matching import Matches
from grading.scoring.rubric.prior import TickPrior, chance_of
from grading.scoring.rubric.tick_sets import TickSets
from grading.scoring.stopping import TOLERANCE

CERTAIN = 40  # as log-odds
FEWEST_TICKS = 2  # by markers, before an item that adds no points is suggested
FEWEST_VERDICTS = 3  # on each item that adds points, before a sum is trusted
SHARE = 0.5  # of the predicted mark that comes from the ticks; the rest is the whole answer's
WORTH = 3.0  # how much less likely a set may be, as a logarithm, for each unit that its sum is worth more


class Ticking:
    """A rubric with its ticks so far. Each array has a row for each of the texts of `matches`."""

    def __init__(
        self,
        rubric: Rubric[float],
        matches: Matches,
        prior: TickPrior,
        verdicts: np.ndarray,
        is_example: np.ndarray,
        has_mark: np.ndarray,
    ) -> None:
        self.rubric, self.matches, self.verdicts = rubric, matches, verdicts
        self.points = np.array([item.points for item in rubric.items])
        self.is_decided = np.isfinite(verdicts)
        lessons = np.where(is_example[:, None], verdicts, np.nan)
        log_odds = learn_log_odds(rubric, matches, prior, lessons)
        self.chances = np.where(self.is_decided, verdicts > 0.5, chance_of(log_odds))
        self.is_new = bool((np.isfinite(lessons).sum(axis=0) < FEWEST_VERDICTS)[self.points > 0].any())

        has_ground = ((lessons > 0.5).sum(axis=0) >= FEWEST_TICKS) & (log_odds > log(SURE / (1 - SURE)))
        log_odds = np.where((self.points > 0) | has_ground, log_odds, -CERTAIN)
        # A marked text is predicted without its own ticks, so that the scorer can be tried on it.
        is_fixed = self.is_decided & ~has_mark[:, None]
        log_odds = np.where(is_fixed, np.where(verdicts > 0.5, CERTAIN, -CERTAIN), log_odds)
        self.sets = TickSets(rubric, log_odds, ~is_fixed & (log_odds != -CERTAIN))

    @property
    def share(self) -> float:
        """Items that cover only a part of the points say less of the mark."""
        return SHARE * most_points(self.rubric) if self.rubric.adds_points else 0

    def outcomes(self) -> np.ndarray:
        """Each text's expected sum, and the chances that it is full and that it is zero."""
        chances = self.sets.chances()
        sums = self.sets.sums[:, : self.sets.varied] / (most_points(self.rubric) or 1)
        return np.column_stack([(chances * each).sum(axis=1) for each in (sums, sums > 0.999, sums == 0)])

    def best_sets(self, worth: np.ndarray) -> np.ndarray:
        """Each text's column in `sets`, given what each of their sums is worth as a suggestion."""
        return (WORTH * worth - self.sets.surprise).argmax(axis=1)

    def nearest_sets(self, credits: np.ndarray) -> np.ndarray:
        """Of the sets whose sums come nearest to these credits, the likeliest."""
        return self._likeliest(np.abs(self.sets.sums - credits[:, None]))

    def sets_within(self, credits: np.ndarray) -> np.ndarray:
        """The likeliest of the sets that deduct no more than these credits have lost."""
        return self._likeliest((credits[:, None] - self.sets.sums).clip(min=0))

    def _likeliest(self, faults: np.ndarray) -> np.ndarray:
        is_least = faults < faults.min(axis=1, keepdims=True) + 1e-5
        return np.where(is_least, self.sets.surprise, np.inf).argmin(axis=1)

    def ticks(self, columns: np.ndarray) -> np.ndarray:
        """Texts × items. What a marker decided stands, and a blank earns nothing."""
        chosen = self.sets.ticks[:, np.arange(len(columns)), columns].T & (self.matches.voices[:, None] > 0)
        return np.where(self.is_decided, self.verdicts > 0.5, chosen)

    def deduction_risks(self, ticks: np.ndarray) -> np.ndarray:
        """The chance of a large deduction that was left unticked for want of ground."""
        return (self.chances * (~ticks & (self.points < -TOLERANCE))).max(axis=1)

    def suggested(self, ticks: np.ndarray) -> list[tuple[SuggestedTick, ...]]:
        ids = np.tile([item.id for item in self.rubric.items], len(ticks))
        chances = self.chances * (self.matches.voices[:, None] > 0)
        starts, ends = self.matches.answers.spans[self.matches.best.ravel()].T
        columns = (each.ravel().tolist() for each in (ids, ticks, chances, starts, ends))
        flat, width = list(map(SuggestedTick._make, zip(*columns, strict=True))), len(self.points)
        return [tuple(flat[start : start + width]) for start in range(0, len(flat), width)]
