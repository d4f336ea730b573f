"""From the similarity of words to that of texts: common words, greedy matching, equations 13 and 14."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

Words = Sequence[str]
WordSimilarity = Callable[[Words, Words], np.ndarray]

MOST_PAIRED = 200  # words of a text, after the common ones; greedy matching is cubic in this


class Common(NamedTuple):
    """Two texts' words, by position."""

    p: list[int]  # p[k] and r[k] hold the same word
    r: list[int]
    rest_of_p: list[int]
    rest_of_r: list[int]


def common_words(p: Words, r: Words) -> Common:
    """Pair equal words, the first occurrence with the first."""
    places: dict[str, list[int]] = {}
    for j in reversed(range(len(r))):
        places.setdefault(r[j], []).append(j)
    in_p, in_r, rest_of_p = [], [], []
    for i, word in enumerate(p):
        if free := places.get(word):
            in_p.append(i)
            in_r.append(free.pop())
        else:
            rest_of_p.append(i)
    rest_of_r = sorted(set(range(len(r))).difference(in_r))
    return Common(in_p, in_r, rest_of_p[:MOST_PAIRED], rest_of_r[:MOST_PAIRED])


def greedy_matching(m: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """In each of a stack of matrices, take the highest element and strike out its row and column, to the end.

    Gives ρ, the rows and the columns, each as turns × matrices. Empties `m`.
    """
    count, height, width = m.shape
    each = np.arange(count)
    rho = np.zeros((min(height, width), count))
    rows, columns = np.zeros((2, *rho.shape), int)
    for turn in range(len(rho)):
        rows[turn], columns[turn] = i, j = np.divmod(m.reshape(count, -1).argmax(axis=1), width)
        rho[turn] = m[each, i, j]
        m[each, i, :] = m[each, :, j] = 0
    return rho, rows, columns


def common_word_order(common: Common) -> float:
    """Equation 13: S_o."""
    delta = len(common.r)
    if delta < 2:
        return 1.0
    x, y = np.arange(delta), np.argsort(common.r)
    return 1 - np.abs(x - y).sum() / np.abs(x - x[::-1]).sum()


def overall_similarity(delta: int, s_o: float, rho: float, m: int, n: int, w_f: float) -> float:
    """Equation 14: S(P, R), where `rho` is the sum of ρ."""
    return (delta * (1 - w_f + w_f * s_o) + rho) * (m + n) / (2 * m * n) if m and n else 0.0


def text_similarities(
    references: Sequence[Words], answers: Sequence[Words], word_similarity: WordSimilarity, w_f: float = 0.0
) -> np.ndarray:
    """S for each answer (rows) and reference (columns). Each pair of distinct words is measured once."""
    commons = [[common_words(p, r) for r in answers] for p in references]
    p_words: dict[str, int] = {}
    r_words: dict[str, int] = {}
    leftovers = [
        (
            _numbered([[p[i] for i in common.rest_of_p] for common in row], p_words),
            _numbered(
                [[r[j] for j in common.rest_of_r] for r, common in zip(answers, row, strict=True)], r_words
            ),
        )
        for p, row in zip(references, commons, strict=True)
    ]
    table = np.zeros((len(p_words) + 1, len(r_words) + 1))
    table[1:, 1:] = word_similarity(list(p_words), list(r_words))
    s = np.zeros((len(answers), len(references)))
    for column, (p, row, (i, j)) in enumerate(zip(references, commons, leftovers, strict=True)):
        sums = greedy_matching(table[i[:, :, None], j[:, None, :]])[0].sum(axis=0).tolist()
        s[:, column] = [
            overall_similarity(
                len(common.p), common_word_order(common) if w_f else 1, rho, len(p), len(r), w_f
            )
            for r, common, rho in zip(answers, row, sums, strict=True)
        ]
    return s


def _numbered(texts: Sequence[Words], numbers: dict[str, int]) -> np.ndarray:
    """A row for each text with its words' numbers, which count from 1, padded with 0."""
    lengths = np.array([len(text) for text in texts], int)
    rows = np.zeros((len(texts), lengths.max(initial=0)), int)
    rows[np.arange(rows.shape[1]) < lengths[:, None]] = [
        numbers.setdefault(word, len(numbers) + 1) for text in texts for word in text
    ]
    return rows
