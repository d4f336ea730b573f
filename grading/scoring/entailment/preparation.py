"""The entailment model is fetched, converted and kept as any encoder is."""

from collections.abc import Callable
from pathlib import Path

from grading.scoring import encoder as encoders
from grading.scoring.encoder.store import ENTAILMENT_MODEL


def is_prepared(cache_dir: Path) -> bool:
    return encoders.is_prepared(ENTAILMENT_MODEL, cache_dir)


def prepare(cache_dir: Path) -> Path:
    return encoders.prepare(ENTAILMENT_MODEL, cache_dir)


def repair(encoder: str, cache_dir: Path, load: Callable[[], object]) -> Path:
    """`cache_dir` is the model's `home`. A server that is to stay off the network only tries to load it."""
    if Path(encoder).expanduser().is_dir():
        load()
    return encoders.repair(ENTAILMENT_MODEL, cache_dir, load)


def home(encoder: str, cache_dir: Path) -> Path | None:
    """The folder that holds the model, or to which it may be downloaded.

    An encoder given as a folder means a server that is to stay off the network.
    """
    carried = Path(encoder).expanduser()
    return next(filter(is_prepared, (carried, cache_dir)), None) if carried.is_dir() else cache_dir
