"""The only stage that encodes: from a question's texts to their features."""

from collections.abc import Iterable, Sequence
from math import log1p
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from grading.scoring import cosine
from grading.scoring.adaptive.encoding import Encoding, Encodings, encode, keys_to_encode
from grading.scoring.adaptive.features import Facts, Features, coverage_bytes
from grading.scoring.adaptive.passage import Passage
from grading.scoring.adaptive.signals import Comparison, compare
from grading.scoring.encoder.slices import slices
from grading.scoring.equality import wording_key
from grading.scoring.flags import examine
from grading.scoring.short import judge
from grading.scoring.sts import Corpus
from grading.scoring.types import QuestionInput, ReferenceInput
from grading.scoring.vectors import direction_bytes, hashed_grams, one_thread

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder

MOST_TOKENS, MOST_WORDS = 128, 64  # of the references, whose coverage is kept: the weightiest


def texts_to_read(question: QuestionInput) -> list[str]:
    """The texts whose features `refresh` needs: the references' and the answers'."""
    return list(dict.fromkeys(every_text(question)))


def every_text(question: QuestionInput) -> list[str]:
    return [each.text for each in question.references] + [each.text for each in question.answers]


def best_credit(question: QuestionInput) -> float:
    """The credit of the references that answers are measured against, or 0 if there are none."""
    return max((each.credit for each in question.references if wording_key(each.text)), default=0.0)


def read(
    question: QuestionInput,
    texts: Sequence[str],
    encoder: "Encoder",
    corpus: Corpus,
    known: Encodings | None = None,
) -> list[bytes]:
    """The features of each text as an answer to the question. The question's own answers play no part."""
    features = []
    for some in slices(texts, len):
        known = encode(keys_to_encode(question, some), encoder, known)
        features += read_encoded(question, some, known, corpus)
    return features


def read_encoded(
    question: QuestionInput, texts: Sequence[str], encodings: Encodings, corpus: Corpus
) -> list[bytes]:
    references, language = question.references, corpus.language
    with one_thread():
        reader = Reader(question, encodings, language)
        by_sts = corpus.scores(texts, references) if references else np.zeros(len(texts))
        by_cosine = cosine.scores(texts, references, language)
        findings = examine(question.text, references, texts, language, question.case_sensitive)
        verdicts = judge(question.text, references, texts, language)
        return [
            reader.features(text, sts, overlap, finding.to_bytes(), verdict.to_bytes()).to_bytes()
            for text, sts, overlap, finding, verdict in zip(
                texts, by_sts, by_cosine, findings, verdicts, strict=True
            )
        ]


class Reader:
    def __init__(self, question: QuestionInput, encodings: Encodings, language: str) -> None:
        self.encodings, self.language = encodings, language
        self.references, self.case_sensitive = question.references, question.case_sensitive
        self.question = Passage(question.text, self.encoding(question.text), language, None)
        self.passages = [self.passage(each.text) for each in self.references]
        top = best_credit(question)
        self.best = [index for index, each in enumerate(self.references) if top and each.credit == top]
        self.token_weights = joined(self.passages[index].token_weights for index in self.best)
        self.word_weights = joined(self.passages[index].word_weights for index in self.best)
        self.tokens = np.argsort(-self.token_weights, kind="stable")[:MOST_TOKENS]
        self.words = np.argsort(-self.word_weights, kind="stable")[:MOST_WORDS]

    def encoding(self, text: str) -> Encoding:
        return self.encodings[wording_key(text, self.case_sensitive)]

    def passage(self, text: str) -> Passage:
        return Passage(text, self.encoding(text), self.language, self.question)

    def features(self, text: str, sts: float, overlap: float, finding: bytes, verdict: bytes) -> Features:
        answer = self.passage(text)
        compared = [compare(answer, reference, self.question) for reference in self.passages]
        closest = max(self.best, key=lambda index: compared[index].closeness, default=-1)
        pull, pulled_to = lesser_pull(
            compared, self.references, compared[closest].closeness if self.best else 0
        )
        facts = Facts(sts, overlap, answer.is_negative, log1p(len(answer.words)), closest, pull, pulled_to)
        tokens = joined(compared[index].tokens for index in self.best)
        words = joined(compared[index].words for index in self.best)
        return Features(
            facts=np.array(facts, "<f4").tobytes(),
            signals=np.array(compared[closest].signals if self.best else (), "<f2").tobytes(),
            vector=direction_bytes(answer.vector),
            gist=direction_bytes(answer.gist),
            tokens=coverage_bytes(tokens[self.tokens], self.token_weights[self.tokens]),
            words=coverage_bytes(words[self.words], self.word_weights[self.words]),
            terms=np.array(sorted({crc32(word.encode()) & 0xFFFF for word in answer.words}), "<u2").tobytes(),
            grams=hashed_grams(wording_key(text)).tobytes(),
            finding=finding,
            verdict=verdict,
        )


def lesser_pull(
    compared: list[Comparison], references: Sequence[ReferenceInput], best: float
) -> tuple[float, float]:
    """A reference of less credit has no pull if it is only as close as the best, and all if it is equal."""
    top = max((each.credit for each in references), default=0)
    lesser = [
        (comparison.closeness, reference.credit)
        for comparison, reference in zip(compared, references, strict=True)
        if reference.credit < top or not top
    ]
    closeness, credit = max(lesser, default=(0, 0))
    return min(1, max(0, closeness - best) / max(1 - best, 0.05)), credit


def joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([*arrays, np.zeros(0, np.float32)])
