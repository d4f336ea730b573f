"""One text, as the signals see it."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from grading.scoring.adaptive.encoding import Encoding
from grading.scoring.stop_words import NEGATIONS
from grading.scoring.vectors import average, dots, rarity, unit
from grading.scoring.words import words

CONTEXT = 0.7  # the share of a text's mean that is taken from its tokens, so that each speaks for itself
MOST_SPELLINGS = 500  # distinct words of a text whose typing errors are forgiven; the rest must be equal


class Passage:
    """A text's tokens and words, each weighted by how much it adds to what the question already says."""

    def __init__(self, text: str, encoding: Encoding, language: str, question: "Passage | None") -> None:
        self.vector, states = encoding.vector, encoding.states
        has_row = encoding.rows >= 0
        self.ids = np.zeros(len(states), np.int32)
        self.ids[encoding.rows[has_row]] = encoding.ids[has_row]
        repeats = np.bincount(encoding.rows[has_row]).astype(np.float32)
        self.tokens = unit(states - CONTEXT * average(states.T, repeats))
        self.words = words(text, language) or ("",)
        self.vocabulary = {word: place for place, word in enumerate(dict.fromkeys(self.words))}
        self.word_places = np.array([self.vocabulary[word] for word in self.words])
        self.grams = grams(" ".join(self.words))
        self.is_negative = not self.vocabulary.keys().isdisjoint(NEGATIONS.get(language, ()))

        weights = rarity(self.ids) * repeats
        self.word_weights = np.ones(len(self.words), np.float32)
        if question:
            weights *= (1.1 - (self.tokens @ question.tokens.T).max(axis=1)).clip(0.05, 1)
            weights[(self.ids[:, None] == question.ids).any(axis=1)] *= 0.3
            self.word_weights -= 0.8 * spelling_matches(self, question)[0]
        self.gist = unit(weights @ states)
        self.token_weights = weights * np.sqrt(dots(states, states))


def grams(text: str) -> set[str]:
    padded = f" {text} ".ljust(3)
    return {padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1)}


def spelling_matches(one: Passage, other: Passage) -> tuple[np.ndarray, np.ndarray]:
    """How well each word of one text is matched in the other, and the other way round.

    1 for two words that are equal but for a slip of the finger, down to 0 for unrelated ones.
    """
    some, others = (list(each.vocabulary)[:MOST_SPELLINGS] for each in (one, other))
    similarity = cdist(some, others, scorer=Indel.normalized_similarity, dtype=np.float32)
    return _by_word(one, other, similarity.max(axis=1)), _by_word(other, one, similarity.max(axis=0))


def _by_word(own: Passage, other: Passage, similarity: np.ndarray) -> np.ndarray:
    matches = np.zeros(len(own.vocabulary), np.float32)
    matches[: len(similarity)] = ((similarity - 0.55) / 0.35).clip(0, 1)
    matches[[own.vocabulary[word] for word in own.vocabulary.keys() & other.vocabulary.keys()]] = 1
    return matches[own.word_places]
