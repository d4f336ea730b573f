"""Where prepared encoders are kept, and what each is called. Standard library only."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENTAILMENT_MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
PINNED_REVISIONS = {
    DEFAULT_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ENTAILMENT_MODEL: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
}

WEIGHTS = "model.safetensors"
HEAD = "head.safetensors"  # a model's classifier, which CTranslate2 does not run
MANIFEST = "shortmark.json"  # only a prepared folder has one


def prepared_folder(name: str, cache_dir: Path) -> Path:
    """Where the prepared form of a hub model or a folder is, or will be."""
    source = Path(name).expanduser()
    if (source / MANIFEST).is_file():
        return source
    version = PINNED_REVISIONS.get(name, name)
    if (source / WEIGHTS).is_file():  # replacing a folder's weights makes it another encoder
        stat = (source / WEIGHTS).stat()
        version = f"{source.resolve()} {stat.st_size} {stat.st_mtime_ns}"
    label = re.sub(r"[^\w.-]+", "-", source.name)
    return Path(cache_dir, f"{label}-{hashlib.sha256(version.encode()).hexdigest()[:12]}")


def is_prepared(name: str, cache_dir: Path) -> bool:
    return (prepared_folder(name, cache_dir) / MANIFEST).is_file()


def prepared_at(name: str, cache_dir: Path) -> int:
    """Tells one copy of a model from the next. 0 if there is none."""
    try:
        return (prepared_folder(name, cache_dir) / MANIFEST).stat().st_ctime_ns
    except OSError:
        return 0


def encoder_name(name: str, cache_dir: Path) -> str:
    """The `name` that a prepared encoder has once loaded: "model@revision"."""
    return read_manifest(prepared_folder(name, cache_dir))["name"]


def read_manifest(folder: Path) -> dict[str, Any]:
    return json.loads((folder / MANIFEST).read_bytes())
