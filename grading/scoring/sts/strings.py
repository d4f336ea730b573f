"""String similarity of words (equations 3 to 6), as a matrix: each word of `r` against each of `s`."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix, SmithWaterman
from rapidfuzz.process import cdist

from ..words import LONGEST_WORD

WEIGHT = 0.33  # w1, w2 and w3, as the paper's worked example has them
Words = Sequence[str]


def nlcs(r: Words, s: Words) -> np.ndarray:
    """Equation 3: the longest common subsequence."""
    return _normalised(cdist(r, s, scorer=LCSseq.similarity), r, s)


def nmclcs_1(r: Words, s: Words) -> np.ndarray:
    """Equation 4: the longest common run that starts at the first letter."""
    return _normalised(_run(cdist(r, s, scorer=Prefix.similarity)), r, s)


def nmclcs_n(r: Words, s: Words) -> np.ndarray:
    """Equation 5: the longest common run anywhere, which is a local alignment that can afford no gap."""
    weights = (1, -LONGEST_WORD, -LONGEST_WORD)
    lengths = cdist(r, s, scorer=SmithWaterman.similarity, scorer_kwargs={"weights": weights})
    return _normalised(_run(lengths), r, s)


def string_similarity(r: Words, s: Words) -> np.ndarray:
    """Equation 6: α."""
    return WEIGHT * (nlcs(r, s) + nmclcs_1(r, s) + nmclcs_n(r, s))


def _run(lengths: np.ndarray) -> np.ndarray:
    """The worked example counts a run of one letter as none."""
    return lengths * (lengths > 1)


def _normalised(lengths: np.ndarray, r: Words, s: Words) -> np.ndarray:
    return lengths**2 / np.outer(list(map(len, r)), list(map(len, s)))
