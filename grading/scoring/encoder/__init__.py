"""The sentence encoder: a BERT- or RoBERTa-family model, run in int8 by CTranslate2.

An encoder is named by its id on the hub, by a folder of safetensors, or by a prepared folder.
Importing this package, `is_prepared` and `encoder_name` load nothing heavy.
"""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grading.scoring.encoder.preparation import prepare, repair
from grading.scoring.encoder.store import DEFAULT_ENCODER, encoder_name, is_prepared, prepared_folder
from grading.scoring.types import ScoringError

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder

__all__ = [
    "DEFAULT_ENCODER",
    "encoder_name",
    "is_prepared",
    "load_encoder",
    "prepare",
    "prepared_folder",
    "repair",
]

MOST_THREADS = 8


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_THREADS)


@lru_cache(maxsize=1)
def load_encoder(name: str, cache_dir: Path, threads: int | None = None) -> "Encoder":
    """The encoder, prepared first if it has to be, and kept for the next call.

    It runs on `threads` cores: by default, those that this process may use.
    """
    from grading.scoring.encoder.runtime import Encoder

    folder = prepare(name, cache_dir)
    try:
        return Encoder(folder, threads or usable_cores())
    except Exception as error:  # each of its files has another library, with its own errors
        raise ScoringError(f"The encoder in {folder} cannot be loaded: {error}") from error
