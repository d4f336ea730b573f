"""STS for a course, whose own texts are the corpus."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from ..credits import weigh_references
from ..encoder.slices import slices
from ..faults import each_or_none
from ..types import CourseInput, ReferenceInput
from ..words import Cleaning, words
from .strings import string_similarity
from .texts import text_similarities

PSI = PHI = 0.5  # the weights of string and of semantic similarity
BATCH = 128  # answers matched at once, which bounds memory
REFERENCE_WORDS = 400  # matched at once, for the same reason


class Corpus:
    """Built once from a course's texts; then scores any answers, whether among those texts or not."""

    def __init__(self, texts: Iterable[str], language: str, clean: Cleaning = words) -> None:
        from .soc_pmi import SocPmi  # the pages that only show matched words are spared scipy

        self.language, self.clean = language, clean
        cleaned = each_or_none(lambda some: [clean(text, language) for text in some], list(texts))
        self._soc_pmi = SocPmi([each for each in cleaned if each])

    @classmethod
    def of(cls, course: CourseInput, clean: Cleaning = words) -> Self:
        texts = [question.text for question in course.questions]
        texts += [reference.text for question in course.questions for reference in question.references]
        texts += [answer.text for question in course.questions for answer in question.answers]
        return cls(texts, course.language, clean)

    def similarities(self, answers: Sequence[str], references: Sequence[str], w_f: float = 0.0) -> np.ndarray:
        """S for each answer (rows) and reference (columns); `w_f` is the weight of word order."""
        p = [self.clean(text, self.language) for text in references]
        r = [self.clean(text, self.language) for text in answers]
        distinct = sorted(dict.fromkeys(r), key=len)  # answers of like length need little padding
        s = np.zeros((len(distinct), len(p)))
        for start in range(0, len(distinct), BATCH):
            batch = slice(start, start + BATCH)
            for columns in slices(range(len(p)), lambda column: len(p[column]), REFERENCE_WORDS):
                some = [p[column] for column in columns]
                s[batch, columns] = text_similarities(some, distinct[batch], self.word_similarity, w_f)
        row = {text: index for index, text in enumerate(distinct)}
        return s[[row[text] for text in r]]

    def scores(self, answers: Sequence[str], references: Sequence[ReferenceInput]) -> np.ndarray:
        """Each answer's STS score, with the references' credits weighed in."""
        return weigh_references(self.similarities(answers, [each.text for each in references]), references)

    def word_similarity(self, r: Sequence[str], s: Sequence[str]) -> np.ndarray:
        """The joint matrix M."""
        return PSI * string_similarity(r, s) + PHI * self._soc_pmi.similarity(r, s)
