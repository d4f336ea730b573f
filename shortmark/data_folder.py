"""The folder that holds the secret key and, by default, the database."""

import os
import secrets
from pathlib import Path

PATH = Path(os.environ.get("SHORTMARK_DATA") or "shortmark-data").resolve()
KEY_FILE = PATH / "secret_key"


def create() -> None:
    PATH.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key():
        KEY_FILE.touch(mode=0o600)
        KEY_FILE.write_text(secrets.token_urlsafe(50))


def secret_key() -> str:
    return KEY_FILE.read_text().strip() if KEY_FILE.exists() else ""
