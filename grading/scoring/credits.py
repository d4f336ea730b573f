"""From an answer's similarity to several references to one credit."""

from collections.abc import Sequence

import numpy as np

from .types import ReferenceInput


def weigh_references(similarities: np.ndarray, references: Sequence[ReferenceInput]) -> np.ndarray:
    """A credit for each row of answers × references.

    An answer earns its best similarity × credit. A closer reference of less credit pulls that towards
    its own product: not at all if it is only as close, and all the way if the answer is that reference.
    """
    if not references:
        return np.zeros(len(similarities))
    earned = similarities * [reference.credit for reference in references]
    best = earned.max(axis=1, keepdims=True)
    closeness = np.take_along_axis(similarities, earned.argmax(axis=1, keepdims=True), axis=1)
    pull = (similarities - closeness).clip(min=0) / (1 - closeness).clip(min=1e-9)
    return (best - pull * (best - earned)).min(axis=1).clip(0, 1)
