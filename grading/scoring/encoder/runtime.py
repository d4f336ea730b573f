"""Run a prepared encoder."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import CompiledTokenizer, Tokenizer

from grading.scoring.encoder.slices import slices
from grading.scoring.encoder.store import read_manifest

Piece = tuple[int, ...]  # token ids that fit the window, with the start and end marks

PADDING = 8  # a piece's length is made up to a multiple of this
BATCH_TOKENS = 384  # larger batches fall out of the processor's cache

# CTranslate2 uses its AVX-512 code only when told to. That saves an eighth of the time, as tested on Linux.
HAS_AVX512 = "X86_V4" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", ())
if HAS_AVX512 and sys.platform == "linux":
    os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


@dataclass(frozen=True, slots=True)
class Encoded:
    vector: np.ndarray  # of unit length
    ids: list[int]  # the text's own tokens, without the start and end marks
    tokens: np.ndarray  # a row for each id, as the last layer gives it
    first: np.ndarray  # the row of the start mark


class Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        manifest = read_manifest(folder)
        self.folder = folder
        self.name: str = manifest["name"]
        self.width: int = manifest["width"]
        self._pooling = manifest["pooling"]
        self._piece_length = manifest["window"] // PADDING * PADDING - 2
        self._threads = threads
        with ThreadPoolExecutor(1) as pool:  # both are slow to load, and neither holds the GIL
            tokenizer = pool.submit(load_tokenizer, folder / "tokenizer.json")
            # A thread for each batch is faster than several threads on one.
            self._model = ctranslate2.Encoder(
                str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
            )
        self._tokenizer = tokenizer.result()
        self._start, self._end = self._tokenizer.encode("").ids

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        vectors: dict[str, np.ndarray] = {}
        for some in slices(sorted(set(texts), key=len), len):
            vectors.update(zip(some, (encoded.vector for encoded in self.read(some)), strict=True))
        return np.array([vectors[text] for text in texts], np.float32).reshape(len(texts), self.width)

    def read(self, texts: Sequence[str]) -> list[Encoded]:
        """Each text's vector and token vectors. A text longer than the window is read in pieces."""
        ids = [self._tokenise(text) for text in texts]
        pieces = [self._pieces(text) for text in ids]
        batches = batched({piece for text in pieces for piece in text})
        with ThreadPoolExecutor(self._threads) as pool:
            states = {piece: state for batch in pool.map(self._forward, batches) for piece, state in batch}
        return [
            self._pool(text, [states[piece] for piece in own]) for text, own in zip(ids, pieces, strict=True)
        ]

    def _tokenise(self, text: str) -> list[int]:
        # An answer that says "[SEP]" means those characters.
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def _pieces(self, ids: list[int]) -> list[Piece]:
        """The fewest pieces that fit the window, of even length."""
        count = max(1, -(-len(ids) // self._piece_length))
        cuts = [len(ids) * index // count for index in range(count + 1)]
        return [(self._start, *ids[cuts[index] : cuts[index + 1]], self._end) for index in range(count)]

    def _forward(self, batch: list[Piece]) -> list[tuple[Piece, np.ndarray]]:
        ids = np.zeros((len(batch), padded_length(batch[0])), np.int32)
        for row, piece in zip(ids, batch, strict=True):
            row[: len(piece)] = piece
        lengths = np.array([len(piece) for piece in batch], np.int32)
        output = self._model.forward_batch(*map(ctranslate2.StorageView.from_array, (ids, lengths)))
        states = np.array(output.last_hidden_state)
        return [(piece, state[: len(piece)]) for piece, state in zip(batch, states, strict=True)]

    def _pool(self, ids: list[int], states: list[np.ndarray]) -> Encoded:
        first = np.sum([state[0] for state in states], axis=0) / len(states)
        vector = (
            first if self._pooling == "first" else np.sum([state.sum(axis=0) for state in states], axis=0)
        )
        tokens = np.concatenate([state[1:-1] for state in states])
        return Encoded(vector / np.linalg.norm(vector), ids, tokens, first)


def padded_length(piece: Piece) -> int:
    """Padding changes a result's last bits and int8 magnifies that, so it must depend on the piece alone."""
    return -(-len(piece) // PADDING) * PADDING


def batched(pieces: set[Piece]) -> Iterator[list[Piece]]:
    for length, alike in groupby(sorted(pieces, key=len, reverse=True), padded_length):
        while batch := list(islice(alike, max(1, BATCH_TOKENS // length))):
            yield batch


def load_tokenizer(path: Path) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(path)
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()
