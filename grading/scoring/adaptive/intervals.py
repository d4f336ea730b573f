"""90% intervals, from the marks that this course gave to answers with a similar suggestion.

Marks bunch at the ends of the scale, and some courses use only its ends, so no bell curve fits them. Each
mark is compared with a suggestion made without it.
"""

import numpy as np

TAIL = 0.05
SUGGESTIONS = np.linspace(-0.3, 1.3, 81)  # before they are clipped, since beyond the scale is surer still
MARKS = np.linspace(0, 1, 101)
NEIGHBOURHOOD = 0.05  # how different a suggestion may be and still be similar
GUESS_SPREAD = 0.3  # of the marks around a suggestion, until the course has shown its own
GUESS_WEIGHT = 4  # in marks


class Intervals:
    def __init__(self, suggested: np.ndarray, marks: np.ndarray) -> None:
        counts = np.zeros((len(SUGGESTIONS), len(MARKS)))
        np.add.at(counts, (nearest(SUGGESTIONS, suggested), nearest(MARKS, marks)), 1)
        apart = SUGGESTIONS[:, None] - SUGGESTIONS
        similar = (
            1 + (apart / NEIGHBOURHOOD) ** 2 / 3
        ) ** -2  # heavy tails reach further where marks are few
        seen = (similar @ counts).cumsum(axis=1)
        guessed = 1 / (1 + np.exp(1.7 * (SUGGESTIONS[:, None].clip(0, 1) - MARKS - 0.005) / GUESS_SPREAD))
        guessed[:, -1] = 1
        below = (seen + GUESS_WEIGHT * guessed) / (seen[:, -1:] + GUESS_WEIGHT)
        self.low, self.high = MARKS[(below > TAIL).argmax(axis=1)], MARKS[(below >= 1 - TAIL).argmax(axis=1)]

    def around(self, suggested: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        at, credits = nearest(SUGGESTIONS, suggested), suggested.clip(0, 1)
        return np.minimum(self.low[at], credits), np.maximum(self.high[at], credits)


def nearest(grid: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.rint((values - grid[0]) / (grid[1] - grid[0])).astype(int).clip(0, len(grid) - 1)
