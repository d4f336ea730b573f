"""Groups of answers that say the same thing, so that one mark fits them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq

from grading.scoring.flags import Finding

CLOSE = 0.9  # the least cosine between a group's first answer and any other
BLOCK = 256  # answers that are compared each with each, which keeps the time linear
MOST_WORDINGS = 12  # in one group, since its marker reads them all


def group(
    vectors: np.ndarray, findings: Sequence[Finding], marks: Sequence[float | None] | None = None
) -> list[int]:
    """A number from 1 for each answer to one question, from its unit vector and its finding.

    Equal answers share a group. Answers that differ in a negation, a number, a symbol, an opposite word,
    the order of their words, the reference's terms that they have, a doubt or a mark do not.
    """
    first: dict[int, int] = {}
    for index, finding in enumerate(findings):
        first.setdefault(finding.text, index)
    given = {
        first[finding.text]: mark
        for finding, mark in zip(findings, marks or (), strict=False)
        if mark is not None
    }
    alike = defaultdict(list)
    for _, index in sorted(first.items()):
        finding = findings[index]
        alike[finding.covered, finding.stance, finding.doubts, finding.order == "" and finding.text].append(
            index
        )
    leaders: dict[int, int] = {}
    for indexes in alike.values():
        if len(indexes) > 1:
            for block in _blocks(vectors, np.array(indexes)):
                leaders |= _gather(vectors, block, findings, given)
    numbers: dict[int, int] = {}
    own = [first[finding.text] for finding in findings]
    return [numbers.setdefault(leaders.get(index, index), len(numbers) + 1) for index in own]


def _blocks(vectors: np.ndarray, indexes: np.ndarray) -> Iterator[np.ndarray]:
    """The answers in blocks of near neighbours, by halving them along the line between two far ones."""
    if len(indexes) <= BLOCK:
        yield indexes
        return
    rows = vectors[indexes]
    sample = rows[:BLOCK]
    one = sample[np.argmin(sample @ sample[0])]
    other = sample[np.argmin(sample @ one)]
    for half in np.array_split(indexes[np.argsort(rows @ (one - other), kind="stable")], 2):
        yield from _blocks(vectors, half)


def _gather(
    vectors: np.ndarray, block: np.ndarray, findings: Sequence[Finding], marks: dict[int, float]
) -> dict[int, int]:
    """The leader of each answer. Those with most neighbours lead first."""
    rows = vectors[block].astype(np.float32, copy=False)
    close = rows @ rows.T >= CLOSE
    counts = close.sum(axis=1)
    free = counts > 1
    leaders = {}
    for row in np.argsort(-counts, kind="stable")[: free.sum()].tolist():
        if not free[row]:
            continue
        free[row] = False
        leader = int(block[row])
        orders = {findings[leader].order: set(findings[leader].order)}
        mark = marks.get(leader)
        candidates = (close[row] & free).nonzero()[0][: 2 * MOST_WORDINGS]
        for other, index in zip(candidates.tolist(), block[candidates].tolist(), strict=True):
            if (mark is None or marks.get(index, mark) == mark) and _admit(findings[index].order, orders):
                leaders[index], free[other], mark = leader, False, marks.get(index, mark)
    return leaders


def _admit(order: str, orders: dict[str, set[str]]) -> bool:
    """Add a wording to a group's, if the terms that it shares with each of them are in the same order."""
    if order in orders:
        return True
    if len(orders) == MOST_WORDINGS:
        return False
    terms = set(order)
    for other, its_terms in orders.items():
        if LCSseq.similarity(order, other) != len(terms & its_terms):
            return False
    orders[order] = terms
    return True
