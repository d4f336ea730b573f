"""Download and convert the entailment model once, so that nothing can leave a broken copy."""

import shutil
from pathlib import Path

from grading.scoring.encoder.preparation import REQUIRED_FILES, convert_apart
from grading.scoring.encoder.store import WEIGHTS
from grading.scoring.types import ScoringError

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
REVISION = "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
HEAD = "head.safetensors"  # the classifier, which CTranslate2 does not run


def folder_of(cache_dir: Path) -> Path:
    return Path(cache_dir, f"{Path(MODEL).name}-{REVISION[:12]}")


def is_prepared(cache_dir: Path) -> bool:
    return folder_of(cache_dir).is_dir()


def home(encoder: str, cache_dir: Path) -> Path | None:
    """The folder that holds the model, or to which it may be downloaded.

    An encoder given as a folder means a server that is to stay off the network.
    """
    carried = Path(encoder).expanduser()
    return next(filter(is_prepared, (carried, cache_dir)), None) if carried.is_dir() else cache_dir


def prepare(cache_dir: Path) -> Path:
    folder = folder_of(cache_dir)
    if folder.is_dir():
        return folder

    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():  # whoever held the lock may have done it
                _build(folder)
    except Exception as error:  # the hub's client, its HTTP library and its storage each have their own
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ScoringError(f"The entailment model cannot be prepared: {reason}") from error
    return folder


def _build(folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from safetensors.numpy import save

    work = Path(f"{folder}.partial")
    source, target = work / "source", work / "target"
    shutil.rmtree(work, ignore_errors=True)
    try:
        target.mkdir(parents=True)
        for file in REQUIRED_FILES:
            hf_hub_download(MODEL, file, revision=REVISION, local_dir=source)
        convert_apart(source, target, MODEL, REVISION)
        with safe_open(source / WEIGHTS, "numpy") as weights:
            names = [name for name in list(weights.keys()) if name.startswith("classifier.")]
            (target / HEAD).write_bytes(save({name: weights.get_tensor(name) for name in names}))
        target.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)
