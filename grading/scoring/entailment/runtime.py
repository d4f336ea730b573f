"""Run the prepared entailment model: an encoder over both texts, and a small classifier on top."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import softmax

from grading.scoring.encoder.runtime import Encoder, Piece, batched
from grading.scoring.encoder.store import HEAD

CONTRADICTION = 0  # among the model's labels
LONGEST_PAIR = 128  # tokens; the model learnt from single sentences, and finds nothing in longer texts


class Entailment(Encoder):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(folder, threads)
        self._head = load_file(folder / HEAD)

    def contradiction(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The probability that each pair's texts contradict each other, or 0 where they are too long."""
        pieces = [
            (self._start, *self._tokenise(first), self._end, self._end, *self._tokenise(second), self._end)
            for first, second in pairs
        ]
        batches = batched({piece for piece in pieces if len(piece) <= LONGEST_PAIR})
        with ThreadPoolExecutor(self._threads) as pool:
            found = dict(each for batch in pool.map(self._classify, batches) for each in batch)
        return [found.get(piece, 0.0) for piece in pieces]

    def _classify(self, batch: list[Piece]) -> list[tuple[Piece, float]]:
        def layer(name: str, values: np.ndarray) -> np.ndarray:
            weight, bias = (self._head[f"classifier.{name}.{part}"] for part in ("weight", "bias"))
            return np.einsum("ij,j", weight, values) + bias  # not BLAS, whose threads would fight the model's

        return [
            (piece, float(softmax(layer("out_proj", np.tanh(layer("dense", state[0]))))[CONTRADICTION]))
            for piece, state in self._forward(batch)
        ]
