"""The STS paper's baseline: the cosine coefficient of two sets of words."""

from collections.abc import Sequence

import numpy as np

from .credits import weigh_references
from .types import ReferenceInput
from .words import Cleaning, words


def cosine_coefficient(a: set[str], b: set[str]) -> float:
    return len(a & b) / (len(a) * len(b)) ** 0.5 if a and b else 0.0


def scores(
    answers: Sequence[str], references: Sequence[ReferenceInput], language: str, clean: Cleaning = words
) -> np.ndarray:
    """Each answer's cosine coefficient, with the references' credits weighed in."""
    wanted = [set(clean(reference.text, language)) for reference in references]
    given = [set(clean(answer, language)) for answer in answers]
    similarities = np.array([[cosine_coefficient(a, b) for b in wanted] for a in given])
    return weigh_references(similarities.reshape(len(given), len(wanted)), references)
