"""Small helpers for arrays."""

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


def one_thread() -> AbstractContextManager:
    """These matrices are too small to share out, and waiting threads would spin on the encoder's cores."""
    return _thread_pools().limit(limits=1, user_api="blas")


_thread_pools = cache(ThreadpoolController)
