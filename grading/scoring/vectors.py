"""Small helpers for arrays."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController


def dots(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", rows, others)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.sqrt(dots(rows, rows)[..., None] + 1e-12)


def average(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Along the last axis, and 0 where nothing has any weight."""
    return values @ weights / (weights.sum() + 1e-9)


def evenly(items: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the items, spread over the whole of them."""
    return items if len(items) <= most else items[np.linspace(0, len(items) - 1, most).astype(int)]


def matrix(rows: Sequence[bytes], dtype: str) -> np.ndarray:
    return np.frombuffer(b"".join(rows), dtype).reshape(len(rows), -1).astype(np.float32)


def direction_bytes(vector: np.ndarray) -> bytes:
    return np.rint(vector * (127 / np.abs(vector).max())).astype("i1").tobytes()


def rarity(ids: np.ndarray) -> np.ndarray:
    """Vocabularies list their tokens roughly from the commonest to the rarest."""
    return (np.log(ids + 1, dtype=np.float32) - 3).clip(0.1, 7)


def hashed_grams(text: str) -> np.ndarray:
    codes = np.frombuffer(f" {text} ".ljust(4).encode("utf-32-le"), "<u4")
    mixed = ((codes[:-3] * 257 + codes[1:-2]) * 263 + codes[2:-1]) * 269 + codes[3:]
    return np.unique(mixed * np.uint32(2654435761) >> 16).astype("<u2")


def one_thread() -> AbstractContextManager:
    """These matrices are too small to share out, and waiting threads would spin on the encoder's cores."""
    return _thread_pools().limit(limits=1, user_api="blas")


_thread_pools = cache(ThreadpoolController)
