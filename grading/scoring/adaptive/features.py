"""What is kept of a text, as bytes, so that its question can be refreshed without the encoder."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from grading.scoring.flags import Finding
from grading.scoring.packing import pack, unpack
from grading.scoring.short import ShortAnswerVerdict
from grading.scoring.vectors import matrix, unit

# Raise it whenever the same text would get other features, here or in the flags, short answers, words or STS.
FEATURES_VERSION = 6


class Facts(NamedTuple):
    sts: float
    cosine: float
    is_negative: float
    length: float  # the logarithm of its count of words
    reference: float  # the index of the closest among those of most credit
    pull: float  # how far a closer reference of less credit overrules the best ones, from 0 to 1
    pulled_to: float  # that reference's credit


class Features(NamedTuple):
    facts: bytes  # float32: Facts
    signals: bytes  # float16: Signals against the closest of the best references; empty if there is none
    vector: bytes  # int8
    gist: bytes  # int8
    tokens: bytes  # uint8: the coverage of the best references' tokens, then their weights
    words: bytes  # uint8: the same for their words
    terms: bytes  # uint16: a hash of each distinct word
    grams: bytes  # uint16: a hash of each distinct run of four characters
    finding: bytes
    verdict: bytes

    def to_bytes(self) -> bytes:
        return pack(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls._make(unpack(data, len(cls._fields)))


def text_digest(stored: bytes) -> int:
    """The same for the features of equal texts."""
    return Finding.from_bytes(bytes(Features.from_bytes(stored).finding)).text


class Coverage(NamedTuple):
    shares: np.ndarray  # answers × pieces of the references, from 0 to 1
    weights: np.ndarray  # of those pieces, adding up to 1


class FeatureTable:
    """The features of one question's texts, a row each."""

    def __init__(self, stored: Sequence[bytes]) -> None:
        columns = dict(
            zip(Features._fields, zip(*map(Features.from_bytes, stored), strict=True), strict=True)
        )
        self.facts = dict(zip(Facts._fields, matrix(columns["facts"], "<f4").T, strict=True))
        self.signals = matrix(columns["signals"], "<f2")
        self.vectors, self.gists = (unit(matrix(columns[name], "i1")) for name in ("vector", "gist"))
        self.tokens, self.words = _coverage(columns["tokens"]), _coverage(columns["words"])
        self.terms, self.grams = columns["terms"], columns["grams"]
        self.findings = [Finding.from_bytes(bytes(data)) for data in columns["finding"]]
        self.verdicts = [ShortAnswerVerdict.from_bytes(bytes(data)) for data in columns["verdict"]]


def coverage_bytes(shares: np.ndarray, weights: np.ndarray) -> bytes:
    both = np.concatenate([shares, weights / weights.max(initial=1e-9)])
    return np.rint(both.clip(0, 1) * 255).astype("u1").tobytes()


def _coverage(rows: Sequence[bytes]) -> Coverage:
    shares, weights = np.hsplit(matrix(rows, "u1") / 255, 2)
    return Coverage(shares, weights[0] / (weights[0].sum() + 1e-9))
