"""Download and convert an encoder once, so that nothing can leave a broken copy."""

import io
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grading.scoring.encoder.store import PINNED_REVISIONS, WEIGHTS, is_prepared, prepared_folder
from grading.scoring.types import ScoringError

Progress = Callable[[int, int], None]

REQUIRED_FILES = ("config.json", "tokenizer.json", WEIGHTS)
OPTIONAL_FILES = ("sentence_bert_config.json", "1_Pooling/config.json")


def prepare(name: str, cache_dir: Path, progress: Progress | None = None) -> Path:
    """The folder of the prepared encoder. `progress` hears the bytes downloaded and their total."""
    if is_prepared(name, cache_dir):
        return prepared_folder(name, cache_dir)
    return build_unless(lambda: is_prepared(name, cache_dir), name, cache_dir, progress)


def repair(name: str, cache_dir: Path, load: Callable[[], object], progress: Progress | None = None) -> Path:
    """As `prepare`, but a copy on which `load` fails is made again. It stays until the new one is whole."""

    def loads() -> bool:
        try:
            load()
        except ScoringError as error:
            if prepared_folder(name, cache_dir) == Path(name).expanduser():
                raise ScoringError(f"{error}. Copy that folder again from where it was prepared.") from error
            return False
        return True

    folder = prepare(name, cache_dir, progress)
    return folder if loads() else build_unless(loads, name, cache_dir, progress)


def build_unless(is_ready: Callable[[], bool], name: str, cache_dir: Path, progress: Progress | None) -> Path:
    from filelock import FileLock

    source, folder = Path(name).expanduser(), prepared_folder(name, cache_dir)
    try:
        if not source.is_dir() and (source.is_absolute() or name.startswith(".")):
            raise ScoringError("there is no such folder")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not is_ready():  # whoever held the lock may have done it
                build(name, folder, progress)
    except (OSError, ScoringError) as error:
        raise ScoringError(f"The encoder {name} cannot be prepared: {error}") from error
    return folder


def build(name: str, folder: Path, progress: Progress | None) -> None:
    source, downloads = Path(name).expanduser(), Path(f"{folder}.download")
    if source.is_dir():
        require_files([path.name for path in source.iterdir()])
        name, revision = source.resolve().name, ""
    else:
        source, revision = downloads, download(name, downloads, progress)

    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        convert_apart(source, partial, name, revision)
        for added in folder.glob("*.json"):  # such as a prior that was fitted for this encoder
            if not (partial / added.name).exists():
                shutil.copy(added, partial)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
        shutil.rmtree(downloads, ignore_errors=True)


def require_files(present: list[str]) -> None:
    if missing := [file for file in REQUIRED_FILES if file not in present]:
        raise ScoringError(f"it has no {' and no '.join(missing)}")


def download(name: str, folder: Path, progress: Progress | None) -> str:
    """Fetch a model's files, all from one revision, and return that revision."""
    from huggingface_hub import hf_hub_download, model_info
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False, "mininterval": 0.5})

        def display(self, *args: Any, **options: Any) -> None:
            if progress and self.total and WEIGHTS in self.desc:
                progress(int(self.n), int(self.total))

    try:
        model = model_info(name, revision=PINNED_REVISIONS.get(name), timeout=30)
        present = [file.rfilename for file in model.siblings or ()]
        require_files(present)
        for file in (*OPTIONAL_FILES, *REQUIRED_FILES):
            if file in present:
                hf_hub_download(name, file, revision=model.sha, local_dir=folder, tqdm_class=Bar)
    except ScoringError:
        raise
    except Exception as error:  # the hub's client, its HTTP library and its storage each have their own
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ScoringError(f"the download failed ({reason})") from error
    return str(model.sha)


def convert_apart(source: Path, target: Path, name: str, revision: str) -> None:
    """Converting takes more memory than scoring ever does, so another process does it."""
    module = "grading.scoring.encoder.convert"
    run = subprocess.run(
        [sys.executable, "-m", module, source.resolve(), target.resolve(), name, revision],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    if run.returncode:
        stopped = f"the conversion was stopped (status {run.returncode}), perhaps for lack of memory"
        raise ScoringError(run.stderr.strip().rpartition("\n")[2] or stopped)
