"""How one answer compares with one reference, in numbers that mean the same in every question."""

from math import log, log1p, sqrt
from typing import NamedTuple

import numpy as np

from grading.scoring.adaptive.passage import Passage, spelling_matches
from grading.scoring.vectors import average


class Signals(NamedTuple):
    """Recall is how much of the reference the answer has; precision is the other way round."""

    meaning: float  # the cosine of the sentence vectors
    gist: float  # the same, for what each adds to the question
    token_recall: float
    token_precision: float
    best_tokens: float  # a soft maximum of the recall: one key idea often earns the mark
    word_recall: float
    word_precision: float
    gram_recall: float
    new_gram_recall: float  # of those that the question lacks
    shortfall: float  # in length
    extra_words: float
    added_negation: float
    reference_length: float
    reference_novelty: float
    on_topic: float  # the cosine to the question
    new_words: float  # those that the question lacks
    substance: float  # the same for tokens, of which the rare ones count most


class Comparison(NamedTuple):
    signals: Signals
    tokens: np.ndarray  # how well each token of the reference is covered, up to 1
    words: np.ndarray  # and each of its words

    @property
    def closeness(self) -> float:
        return (self.signals.gist + self.signals.token_recall + self.signals.new_gram_recall**2) / 3


def compare(answer: Passage, reference: Passage, question: Passage) -> Comparison:
    by_meaning = answer.tokens @ reference.tokens.T
    tokens = by_meaning.max(axis=0)
    used, words = spelling_matches(answer, reference)
    shared = answer.grams & reference.grams
    new_grams = len(reference.grams) - len(reference.grams & question.grams)
    signals = Signals(
        meaning=answer.vector @ reference.vector,
        gist=answer.gist @ reference.gist,
        token_recall=float(average(tokens, reference.token_weights)),
        token_precision=float(average(by_meaning.max(axis=1), answer.token_weights)),
        best_tokens=log(average(np.exp(6 * tokens), reference.token_weights)) / 6,
        word_recall=float(average(words, reference.word_weights)),
        word_precision=float(average(used, answer.word_weights)),
        gram_recall=len(shared) / len(reference.grams),
        new_gram_recall=sqrt(len(shared - question.grams) / (new_grams + 1)),
        shortfall=max(0, log((len(reference.words) + 1) / (len(answer.words) + 1))),
        extra_words=log1p((1 - used) @ answer.word_weights),
        added_negation=answer.is_negative and not reference.is_negative,
        reference_length=log1p(len(reference.words)),
        reference_novelty=reference.word_weights.mean(),
        on_topic=answer.vector @ question.vector,
        new_words=log1p(answer.word_weights.sum()),
        substance=log1p(answer.token_weights.sum()),
    )
    return Comparison(signals, tokens, words)
