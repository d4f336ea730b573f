"""Why an answer got its suggestion, from stored features alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from grading.scoring.adaptive.features import Facts, Features, matrix
from grading.scoring.adaptive.vectors import unit
from grading.scoring.types import Question
from grading.scoring.words import located_words

if TYPE_CHECKING:
    from grading.scoring.adaptive.passage import Passage
    from grading.scoring.adaptive.signals import Comparison

SAME_WORD = 0.6  # in spelling
SAME_MEANING = 0.55  # the cosine of two tokens
LEAST_SIMILARITY = 0.5
MOST_SIMILAR = 3


class Part(NamedTuple):
    start: int  # characters into the reference
    end: int
    is_covered: bool


@dataclass(frozen=True, slots=True)
class Similar:
    index: int  # into the question's answers
    similarity: float  # up to 1


@dataclass(frozen=True, slots=True)
class Explanation:
    reference: int | None  # the index of the closest among the references of most credit
    parts: list[Part]  # in order; words that only repeat the question are never missing
    similar: list[Similar]  # marked answers, the closest first


def explain(question: Question, text: str, features: Mapping[str, bytes]) -> Explanation:
    """`features` holds the text's. Of the question's answers, the marked ones that it holds are searched."""
    own = Features.from_bytes(features[text])
    reference = int(Facts(*np.frombuffer(own.facts, "<f4")).reference)
    parts = np.frombuffer(own.parts, "<u4").reshape(-1, 3).tolist()
    marked = {
        answer.text: index
        for index, answer in enumerate(question.answers)
        if answer.mark is not None and answer.text.strip() and answer.text in features
    }
    gists = unit(matrix([own.gist, *(Features.from_bytes(features[each]).gist for each in marked)], "i1"))
    similarities, indexes = gists[1:] @ gists[0], list(marked.values())
    closest = np.argsort(-similarities, kind="stable")[:MOST_SIMILAR]
    return Explanation(
        reference if reference >= 0 else None,
        [Part(start, end, bool(is_covered)) for start, end, is_covered in parts],
        [
            Similar(indexes[at], min(1, float(similarities[at])))
            for at in closest
            if similarities[at] >= LEAST_SIMILARITY
        ],
    )


class Outline:
    """A reference's words, where they stand, and which of the encoder's tokens each is made of."""

    def __init__(
        self,
        text: str,
        language: str,
        reference: "Passage",
        token_spans: list[tuple[int, int]],
        token_rows: np.ndarray,
    ) -> None:
        self.spans = np.array([word[1:] for word in located_words(text, language)], int).reshape(-1, 2)
        self.is_new = reference.word_weights[: len(self.spans)] > 0.5
        self.letter_rows = np.full(len(text), -1)  # the row of each character's token, if it has one
        for (start, end), row in zip(token_spans, token_rows.tolist(), strict=True):
            self.letter_rows[start:end] = row

    def sum_by_word(self, of_letters: np.ndarray) -> np.ndarray:
        totals = np.concatenate([[0], np.cumsum(of_letters * (self.letter_rows >= 0), dtype=float)])
        return totals[self.spans[:, 1]] - totals[self.spans[:, 0]]

    def parts(self, comparison: "Comparison") -> np.ndarray:
        """Start, end and whether covered, for each run of words that are all covered or all missing."""
        by_spelling = comparison.words[: len(self.spans)] >= SAME_WORD
        letters = self.sum_by_word(np.ones(len(self.letter_rows))).clip(min=1)
        by_meaning = self.sum_by_word(comparison.tokens[self.letter_rows]) / letters >= SAME_MEANING
        is_covered = by_spelling | by_meaning
        parts: list[list[int]] = []
        before = None
        for (start, end), covered, is_new in zip(
            self.spans.tolist(), is_covered.tolist(), self.is_new, strict=True
        ):
            state = covered if covered or is_new else None
            if state is not None and state == before:
                parts[-1][1] = end
            elif state is not None:
                parts.append([start, end, state])
            before = state
        return np.array(parts, "<u4")
