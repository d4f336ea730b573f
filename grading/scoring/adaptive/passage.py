"""One text, as the signals see it."""

from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from grading.scoring.adaptive.vectors import dots, unit
from grading.scoring.stop_words import NEGATIONS
from grading.scoring.words import words

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoded

CONTEXT = 0.7  # the share of a text's mean that is taken from its tokens, so that each speaks for itself


class Passage:
    """A text's tokens and words, each weighted by how much it adds to what the question already says."""

    def __init__(self, text: str, encoded: "Encoded", language: str, question: "Passage | None") -> None:
        self.vector = encoded.vector
        self.ids = np.array(encoded.ids or [0])
        states = encoded.tokens if encoded.ids else encoded.vector[None]
        self.tokens = unit(states - CONTEXT * states.mean(axis=0))
        self.words = words(text, language) or ("",)
        self.grams = grams(" ".join(self.words))
        self.is_negative = not set(self.words).isdisjoint(NEGATIONS.get(language, ()))

        # Vocabularies list their tokens roughly from the commonest to the rarest.
        weights = (np.log(self.ids + 1, dtype=np.float32) - 3).clip(0.1, 7)
        self.word_weights = np.ones(len(self.words), np.float32)
        if question:
            weights *= (1.1 - (self.tokens @ question.tokens.T).max(axis=1)).clip(0.05, 1)
            weights[(self.ids[:, None] == question.ids).any(axis=1)] *= 0.3
            self.word_weights -= 0.8 * spelling_matches(self.words, question.words).max(axis=1)
        self.gist = unit(weights @ states)
        self.token_weights = weights * np.sqrt(dots(states, states))


def grams(text: str) -> set[str]:
    padded = f" {text} ".ljust(3)
    return {padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1)}


def spelling_matches(some: tuple[str, ...], others: tuple[str, ...]) -> np.ndarray:
    """1 for two words that are equal but for a slip of the finger, down to 0 for unrelated ones."""
    similarity = cdist(some, others, scorer=Indel.normalized_similarity, dtype=np.float32)
    return ((similarity - 0.55) / 0.35).clip(0, 1)
