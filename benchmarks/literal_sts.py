"""The STS paper's equations, transcribed one by one: what the fast code is tested and timed against."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

ALPHA, GAMMA, DELTA, LAMBDA = 5, 3, 6.5, 25


def lcs(r: str, s: str) -> int:
    table = [[0] * (len(s) + 1) for _ in range(len(r) + 1)]
    for i, a in enumerate(r):
        for j, b in enumerate(s):
            table[i + 1][j + 1] = table[i][j] + 1 if a == b else max(table[i][j + 1], table[i + 1][j])
    return table[-1][-1]


def mclcs_1(r: str, s: str) -> int:
    return max((k for k in range(2, len(r) + 1) if s.startswith(r[:k])), default=0)


def mclcs_n(r: str, s: str) -> int:
    return max((k - i for i in range(len(r)) for k in range(i + 2, len(r) + 1) if r[i:k] in s), default=0)


def alpha(r: str, s: str) -> float:
    return sum(0.33 * length(r, s) ** 2 / (len(r) * len(s)) for length in (lcs, mclcs_1, mclcs_n))


def word_order(x: Sequence[int], y: Sequence[int]) -> float:
    if len(x) < 2:
        return 1
    moved, most = (sum(abs(a - b) for a, b in zip(x, other, strict=True)) for other in (y, x[::-1]))
    return 1 - moved / most


class LiteralSts:
    """The corpus is counted once, and each word's neighbours are ranked once."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self.f_t = Counter(word for text in texts for word in text)
        self.m = self.f_t.total()
        self.f_b: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            for k, w in enumerate(text):
                self.f_b[w].update([*text[max(0, k - ALPHA) : k], *text[k + 1 : k + ALPHA + 1]])
        self.x = {w: sorted(self.f_b[w], key=lambda t: (-self.f_pmi(t, w), t)) for w in self.f_t}

    def f_pmi(self, t: str, w: str) -> float:
        return math.log2(self.f_b[w][t] * self.m / (self.f_t[t] * self.f_t[w])) if self.f_b[w][t] else 0

    def beta(self, w: str) -> int:
        return int(math.log(self.f_t[w]) ** 2 * math.log2(len(self.f_t)) / DELTA) if self.f_t[w] else 0

    def f_beta(self, w1: str, w2: str) -> float:
        x = [t for t in self.x[w1][: self.beta(w1)] if self.f_pmi(t, w1) > 0]
        return sum(self.f_pmi(t, w2) ** GAMMA for t in x if self.f_pmi(t, w2) > 0)

    def sim(self, w1: str, w2: str) -> float:
        total = sum(self.f_beta(a, b) / self.beta(a) for a, b in ((w1, w2), (w2, w1)) if self.beta(a))
        return min(total / LAMBDA, 1)

    def s(self, p: Sequence[str], r: Sequence[str], w_f: float = 0) -> float:
        m, n = len(p), len(r)
        if not m or not n:
            return 0
        rest_of_p, rest_of_r, number_at = [], dict(enumerate(r)), {}
        for word in p:
            place = next((j for j, other in rest_of_r.items() if other == word), None)
            if place is None:
                rest_of_p.append(word)
            else:
                del rest_of_r[place]
                number_at[place] = len(number_at) + 1
        delta = len(number_at)
        s_o = word_order(range(1, delta + 1), [number_at[place] for place in sorted(number_at)])
        joint = {
            (i, j): 0.5 * alpha(a, b) + 0.5 * self.sim(a, b)
            for i, a in enumerate(rest_of_p)
            for j, b in rest_of_r.items()
        }
        rho = []
        while joint:
            i, j = max(joint, key=joint.__getitem__)
            rho.append(joint[i, j])
            joint = {cell: value for cell, value in joint.items() if cell[0] != i and cell[1] != j}
        return (delta * (1 - w_f + w_f * s_o) + sum(rho)) * (m + n) / (2 * m * n)
