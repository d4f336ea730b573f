"""The sets of ticks that each answer might get, with their sums."""

import numpy as np

from grading.scoring.rubric.items import Rubric, add_up

MOST_VARIED = 6  # of an answer's items, the most doubtful; each doubles the time


class TickSets:
    """Every way to tick an answer's most doubtful items, with the others as they most likely are.

    Then come the sets of its likeliest 0, 1, 2… items that add points, which reach from zero to full marks.
    """

    def __init__(self, rubric: Rubric[float], log_odds: np.ndarray, is_free: np.ndarray) -> None:
        """Both arrays are texts × items. An item that is not free is as it most likely is in every set."""
        points = np.array([item.points for item in rubric.items])
        likeliest, cost = log_odds > 0, np.abs(log_odds).astype(np.float32)
        is_varied = is_free & (points != 0)
        doubt_ranks = ranks(np.where(is_varied, cost, np.inf))
        self.varied = 2 ** min(MOST_VARIED, int((points != 0).sum()))
        bits = np.where(is_varied & (doubt_ranks < MOST_VARIED), 2 ** doubt_ranks.clip(max=MOST_VARIED), 0)
        flips = bits.T.astype("u1")[:, :, None] & np.arange(self.varied, dtype="u1") > 0

        is_added = is_free & (points > 0)
        added_ranks = ranks(np.where(is_added, -log_odds, np.inf))
        is_among = added_ranks.T[:, :, None] < np.arange((points > 0).sum() + 1)
        ladder = is_added.T[:, :, None] & (is_among != likeliest.T[:, :, None])

        flips = np.concatenate([flips, ladder], axis=2)
        self.ticks = flips != likeliest.T[:, :, None]  # items × texts × sets
        self.sums = add_up(rubric, self.ticks, np.clip).round(6)  # texts × sets
        # How many times less likely than the likeliest set, as a logarithm.
        self.surprise = np.einsum("ti,its->ts", cost, flips)

    def chances(self) -> np.ndarray:
        """Of the sets that vary the doubtful items, which are the first columns of `sums`."""
        odds = np.exp(-self.surprise[:, : self.varied])
        return odds / odds.sum(axis=1, keepdims=True)


def ranks(values: np.ndarray) -> np.ndarray:
    """Within each row, from 0 for the least."""
    return values.argsort(axis=1, kind="stable").argsort(axis=1, kind="stable")
