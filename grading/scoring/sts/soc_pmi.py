"""Second-order co-occurrence PMI (equations 7 to 12): words are alike if their neighbours are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

ALPHA = 5  # words on each side of the context window
GAMMA = 3
DELTA = 6.5
LAMBDA = 25


class SocPmi:
    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        # Alphabetical, so that ties do not fall by the order of the texts.
        self._types = {word: i for i, word in enumerate(sorted({word for text in texts for word in text}))}
        c = np.array([self._types[word] for text in texts for word in text], np.int32)
        text_of = np.repeat(np.arange(len(texts)), np.array([len(text) for text in texts], int))
        n = len(self._types)
        f_t = type_frequency(c, n + 1)  # the last type stands for any word outside the corpus
        pmi = positive_pmi(bigram_frequency(c, text_of, n + 1), f_t, len(c))
        nearest, weight = nearest_neighbours(pmi, beta(f_t, n)), pmi.power(GAMMA)
        self._left = sparse.hstack([nearest, weight], format="csr")
        self._right = sparse.hstack([weight, nearest], format="csr")

    def similarity(self, r: Sequence[str], s: Sequence[str]) -> np.ndarray:
        """Equations 9 to 11, divided by λ and capped at 1: each word of `r` against each of `s`.

        Each β-PMI summation over its β is one word's `nearest` row times the other's `weight` row,
        so with both side by side a single product adds the two.
        """
        sim = self._right[self._rows(s)] @ self._left[self._rows(r)].T
        return np.minimum(sim.toarray().T / LAMBDA, 1)

    def _rows(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self._types.get(word, len(self._types)) for word in words], int)


def type_frequency(c: np.ndarray, size: int) -> np.ndarray:
    """Equation 7."""
    return np.bincount(c, minlength=size)


def bigram_frequency(c: np.ndarray, text_of: np.ndarray, size: int) -> sparse.csr_array:
    """How often two types share a window. No window reaches into another text."""
    f_b = sparse.csr_array((size, size))
    for j in range(1, ALPHA + 1):
        k = np.flatnonzero(text_of[:-j] == text_of[j:])
        f_b += sparse.csr_array((np.ones(len(k)), (c[k], c[k + j])), shape=(size, size))
    return f_b + f_b.T


def positive_pmi(f_b: sparse.csr_array, f_t: np.ndarray, m: int) -> sparse.csr_array:
    """Equation 8, where it is above zero."""
    pmi = f_b.tocoo()
    pmi.data = np.log2(pmi.data * m / (f_t[pmi.row] * f_t[pmi.col])).clip(min=0)
    pmi.eliminate_zeros()
    return pmi.tocsr()


def beta(f_t: np.ndarray, n: int) -> np.ndarray:
    """Equation 12, rounded down: how many neighbours describe each type."""
    return (np.log(f_t.clip(min=1)) ** 2 * np.log2(max(n, 1)) / DELTA).astype(int)


def nearest_neighbours(pmi: sparse.csr_array, beta: np.ndarray) -> sparse.csr_array:
    """The sets X and Y: in each type's row, 1/β at the β types with which its PMI is highest."""
    cells = pmi.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    row, column = cells.row[order], cells.col[order]
    top = np.arange(len(row)) - pmi.indptr[row] < beta[row]
    return sparse.csr_array((1 / beta[row[top]], (row[top], column[top])), shape=pmi.shape)
