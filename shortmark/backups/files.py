"""Writing and restoring the backup file."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError, call_command
from django.db import Error, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.utils import timezone

from shortmark import data_folder
from shortmark.backups.cloning import clone
from shortmark.backups.schema import Schema

DATABASE, KEY = "shortmark.sqlite3", "secret_key"


def dated_name(kind: str = "shortmark") -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def back_up(path: Path) -> None:
    """The file appears whole or not at all."""
    if os.path.lexists(path):
        raise CommandError(f"{path} already exists. Name a new file.")
    with (
        explained(f"{path} cannot be written"),
        TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder,
    ):
        copy, packed = Path(folder, DATABASE), Path(folder, "backup.zip")
        copy.touch(mode=0o600)
        snapshot(copy)
        packed.touch(mode=0o600)
        with packed.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(copy, DATABASE)
                if data_folder.keeps_the_key() and data_folder.KEY_FILE.exists():
                    archive.write(data_folder.KEY_FILE, KEY)
            file.flush()
            os.fsync(file.fileno())
        packed.rename(path)


def snapshot(path: Path) -> None:
    """The database at one moment. No writer waits for it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    with transaction.atomic(), connection.cursor() as cursor, opened(path) as copy:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if Schema(connection).is_ahead:
            raise CommandError("The database is from a later release of Shortmark. Back it up with that one.")
        clone(connections["default"], copy)


def restore(path: Path, replace: bool) -> None:
    if not replace and Schema(connection).holds_data():
        raise CommandError("This site already holds data. To put the backup in its place, add --replace.")
    # The data folder is on a disk, where the system's temporary folder may be in memory.
    room = data_folder.PATH if data_folder.PATH.is_dir() else None
    with (
        explained(f"{path} cannot be restored, so nothing was changed"),
        TemporaryDirectory(dir=room) as folder,
    ):
        key = unpack(path, Path(folder, DATABASE))
        with opened(Path(folder, DATABASE)) as backup:
            schema = Schema(backup)
            if not schema.applied or schema.is_ahead:
                raise CommandError(f"{path} is not from this release of Shortmark or an earlier one.")
            clone(backup, connections["default"])
    if key and data_folder.keeps_the_key():
        data_folder.write_key(key)
    call_command("migrate", verbosity=0, skip_checks=True)


def unpack(path: Path, database: Path) -> str:
    """Returns the secret key, if the backup has one."""
    try:
        with ZipFile(path) as archive, archive.open(DATABASE) as packed, database.open("wb") as file:
            shutil.copyfileobj(packed, file)
            return archive.read(KEY).decode().strip() if KEY in archive.namelist() else ""
    except (BadZipFile, EOFError, KeyError, zlib.error):
        raise CommandError(
            f"{path} is damaged or is not a backup of Shortmark. Nothing was changed."
        ) from None


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    described = connections.configure_settings(
        {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    )
    with closing(SQLite(described["default"], alias="backup")) as database:
        connections["backup"] = database
        try:
            yield database
        finally:
            del connections["backup"]


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, Error, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise CommandError(f"{failure}: {cause}") from None
