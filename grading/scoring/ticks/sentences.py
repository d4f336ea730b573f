"""What is kept of a text's sentences, as bytes, so that any item can be compared with them unencoded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from grading.scoring.encoder.slices import slices
from grading.scoring.equality import wording_key
from grading.scoring.packing import pack, unpack
from grading.scoring.rubric.splitting import Span, sentence_spans
from grading.scoring.vectors import direction_bytes, hashed_grams, matrix, rarity, unit
from grading.scoring.words import words

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoded, Encoder

# Raise it whenever the same text would get other bytes.
SENTENCES_VERSION = 1

CONTEXT = 0.7  # the share of a sentence's mean that is taken from its tokens, so that each speaks for itself


class Sentences(NamedTuple):
    """Each field holds its part of the first sentence, then of the second, and so on."""

    layout: bytes  # uint32: start, end, count of tokens and count of grams
    gists: bytes  # int8: the tokens' vectors summed, the rare ones weighing most
    ids: bytes  # uint32: each distinct token
    signs: bytes  # a bit for each dimension of its vector
    grams: bytes  # uint16: a hash of each distinct run of four characters in the lemmas

    def to_bytes(self) -> bytes:
        return pack(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls._make(unpack(data, len(cls._fields)))


def read_sentences(texts: Sequence[str], encoder: "Encoder", language: str) -> list[bytes]:
    """For answers and for items alike. The bytes depend on the text, the encoder and the language alone."""
    stored = []
    for some in slices(texts, len):
        spans = [sentence_spans(text) for text in some]
        keys = [wording_key(text[a:b]) for text, own in zip(some, spans, strict=True) for a, b in own]
        encoded = iter(zip(keys, encoder.read(keys), strict=True))
        for own in spans:
            each = [_sentence(span, *next(encoded), language) for span in own]
            stored.append(Sentences._make(map(b"".join, zip(*each, strict=True))).to_bytes())
    return stored


def _sentence(span: Span, key: str, encoded: "Encoded", language: str) -> Sentences:
    ids = np.array(encoded.ids or [0], "<u4")
    states = encoded.tokens if encoded.ids else encoded.vector[None]
    distinct, firsts = np.unique(ids, return_index=True)
    grams = hashed_grams(" ".join(words(key, language)))
    return Sentences(
        layout=np.array([*span, len(distinct), len(grams)], "<u4").tobytes(),
        gists=direction_bytes((rarity(ids)[:, None] * states).sum(axis=0)),
        ids=distinct.tobytes(),
        signs=np.packbits(states[firsts] > CONTEXT * states.mean(axis=0), axis=1).tobytes(),
        grams=grams.tobytes(),
    )


class SentenceTable:
    """The sentences of many texts, end to end."""

    def __init__(self, stored: Sequence[bytes]) -> None:
        columns = list(zip(*map(Sentences.from_bytes, stored), strict=True))
        joined = Sentences._make(map(b"".join, columns))
        layout = np.frombuffer(joined.layout, "<u4").reshape(-1, 4).astype(int)
        self.spans, self.token_counts, self.gram_counts = layout[:, :2], layout[:, 2], layout[:, 3]
        self.counts = np.array([len(each) // 16 for each in columns[0]])  # of each text's sentences
        self.texts = np.repeat(np.arange(len(stored)), self.counts)  # which text each sentence is of
        self.gists = unit(matrix([joined.gists], "i1").reshape(len(layout), -1))
        self.ids, self.grams = np.frombuffer(joined.ids, "<u4"), np.frombuffer(joined.grams, "<u2")
        self.signs = np.frombuffer(joined.signs, "u1").reshape(len(self.ids), -1)

    def token_vectors(self, places: np.ndarray) -> np.ndarray:
        """Of unit length, for the tokens at these places in `ids`."""
        bits = np.unpackbits(self.signs[places], axis=1)
        return (bits - np.float32(0.5)) * np.float32(2 / bits.shape[1] ** 0.5)
