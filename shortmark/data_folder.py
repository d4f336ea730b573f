"""The folder that holds the secret key and, by default, the database."""

import os
import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATH = Path(os.environ.get("SHORTMARK_DATA") or "shortmark-data").expanduser().resolve()
KEY_FILE = PATH / "secret_key"
DATABASE_FILE = PATH / "shortmark.sqlite3"


def keeps_the_key() -> bool:
    return not os.environ.get("SHORTMARK_SECRET_KEY")


def claim() -> "BaseFileLock":
    """Create the folder and its key. The folder is this process's alone while it keeps the lock."""
    from filelock import FileLock, Timeout

    lock = FileLock(PATH / "lock")
    try:
        PATH.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
        if keeps_the_key() and not secret_key():
            write_key(secrets.token_urlsafe(50))
        if not os.environ.get("DATABASE_URL") and not DATABASE_FILE.exists():
            DATABASE_FILE.touch(mode=0o600)  # private even in a folder that is not
    except Timeout:
        sys.exit(f"Shortmark is already running on {PATH}. Stop it, or set SHORTMARK_DATA to another folder.")
    except OSError as error:
        sys.exit(f"The data folder {PATH} cannot be used ({error.strerror}). Set SHORTMARK_DATA to another.")
    return lock


def write_key(key: str) -> None:
    KEY_FILE.touch(mode=0o600)
    KEY_FILE.write_text(key)


def secret_key() -> str:
    return KEY_FILE.read_text().strip() if os.access(KEY_FILE, os.R_OK) else ""
