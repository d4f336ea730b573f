"""Which words of an answer matched which of a reference, for a person to see."""

from typing import NamedTuple

import numpy as np

from ..words import located_words
from .strings import string_similarity
from .texts import common_words, greedy_matching

SIMILAR = 0.4  # string similarity: a typing error or another ending reaches it, a few shared letters do not


class Match(NamedTuple):
    answer: tuple[int, int]  # the start and end of a word, in characters
    reference: tuple[int, int]
    equal: bool  # otherwise only spelt alike


def matched_words(answer: str, reference: str, language: str) -> list[Match]:
    """The equal and the similar words, in the answer's order. Needs no corpus, so it goes by spelling."""
    p, r = located_words(reference, language), located_words(answer, language)
    common = common_words([token.text for token in p], [token.text for token in r])
    pairs = [(p[i], r[j]) for i, j in zip(common.p, common.r, strict=True)]
    # 100 is no misspelling of 1000.
    rest_of_p = [p[i] for i in common.rest_of_p if p[i].text[0].isalpha()]
    rest_of_r = [r[j] for j in common.rest_of_r if r[j].text[0].isalpha()]
    alpha = string_similarity([token.text for token in rest_of_p], [token.text for token in rest_of_r])
    rho, rows, columns = greedy_matching(alpha[np.newaxis])
    similar = rho >= SIMILAR
    pairs += [(rest_of_p[i], rest_of_r[j]) for i, j in zip(rows[similar], columns[similar], strict=True)]
    return sorted(Match((a.start, a.end), (b.start, b.end), a.text == b.text) for b, a in pairs)
