"""What the encoder makes of a text, at a size that does not grow with the text."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import safetensors.numpy

from grading.scoring.encoder.slices import slices
from grading.scoring.equality import wording_key
from grading.scoring.types import QuestionInput
from grading.scoring.vectors import rarity

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoded, Encoder

MOST_STATES = 512  # each is compared with each of another text's


class Encoding(NamedTuple):
    vector: np.ndarray  # of the whole text
    ids: np.ndarray  # of every token
    rows: np.ndarray  # for each token, its row in `states`, or -1 if it has none
    states: np.ndarray

    @classmethod
    def of(cls, encoded: "Encoded") -> Self:
        """In a long text the repeats of a token share a row, and only the weightiest tokens get one."""
        ids = np.array(encoded.ids or [0], np.int32)
        states = encoded.tokens if encoded.ids else encoded.vector[None]
        if len(ids) <= MOST_STATES:
            return cls(encoded.vector, ids, np.arange(len(ids), dtype=np.int32), states)
        distinct, firsts, which, counts = np.unique(
            ids, return_index=True, return_inverse=True, return_counts=True
        )
        kept = np.argsort(-counts * rarity(distinct), kind="stable")[:MOST_STATES]
        rows = np.full(len(distinct), -1, np.int32)
        rows[kept] = np.arange(len(kept))
        return cls(encoded.vector, ids, rows[which], states[firsts[kept]])

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(self._asdict())

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(**safetensors.numpy.load(data))


Encodings = Mapping[str, Encoding]  # by wording, so that equal answers are read alike


def keys_to_encode(question: QuestionInput, texts: Iterable[str] = ()) -> list[str]:
    """Those of the question, its references and the texts."""
    every = (question.text, *(each.text for each in question.references), *texts)
    return list(dict.fromkeys(wording_key(text, question.case_sensitive) for text in every))


def encode(keys: Iterable[str], encoder: "Encoder", known: Encodings | None = None) -> Encodings:
    known, distinct = known or {}, dict.fromkeys(keys)
    encodings = {key: known[key] for key in distinct if key in known}
    for some in slices([key for key in distinct if key not in known], len):
        encodings.update(zip(some, map(Encoding.of, encoder.read(some)), strict=True))
    return encodings
