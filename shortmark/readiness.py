"""What must hold before a server starts. A check that fails exits with a sentence that names the cause."""

import gc
import os
import sys
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

MAKE_A_KEY = 'python3 -c "import secrets; print(secrets.token_urlsafe(50))"'
BOOT_ERROR = 3  # on any other status, gunicorn would start its workers again and again


def stop(sentence: str) -> NoReturn:
    print(sentence, file=sys.stderr)
    sys.exit(BOOT_ERROR)


def load_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")
    gc.disable()  # what start-up makes is kept for good, so looking through it only costs time
    try:
        django.setup()
    except ImproperlyConfigured as error:
        stop(str(error))
    gc.freeze()
    # A page of a large class makes 30,000 objects. By default, the collector would stop it every 700.
    gc.set_threshold(50_000, 1, 1)
    gc.enable()


def require_unix(command: str) -> None:
    if sys.platform == "win32":
        stop(f"`{command}` needs Unix, such as Linux or macOS. On Windows, use `shortmark serve`.")


def require_strong_key(key: str) -> None:
    if len(key) < 50 or len(set(key)) < 10:
        stop(f"SHORTMARK_SECRET_KEY must be set to at least 50 random characters, as from: {MAKE_A_KEY}")


def require_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        where = "DATABASE_URL names" if connection.vendor == "postgresql" else f"is in {settings.DATA_DIR}"
        stop(f"The database that {where} cannot be opened: {str(error).strip().splitlines()[0]}")


def require_production() -> None:
    """For gunicorn, a worker or beat, which share nothing but the database and the broker."""
    from shortmark.backups.schema import Schema

    load_settings()
    otherwise = "To run everything in one process, use `shortmark serve`."
    if settings.CELERY_BROKER_URL.startswith("memory:"):
        stop(f"CELERY_BROKER_URL is not set, so no worker would hear of new answers. {otherwise}")
    if connection.vendor != "postgresql":
        stop(f"DATABASE_URL is not set, and separate processes need PostgreSQL. {otherwise}")
    require_strong_key(os.environ.get("SHORTMARK_SECRET_KEY", ""))
    if not (settings.SITE_URL and (settings.ADDRESS.is_secure or settings.ADDRESS.is_this_machine)):
        stop("SHORTMARK_URL must be set to the site's https:// address.")
    require_database()
    schema = Schema(connection)
    if schema.is_ahead:
        stop("The database is from a later release of Shortmark. Install that release.")
    if schema.is_behind:
        stop("The database is not set up for this release. Run `shortmark migrate`.")
    connection.close()  # before any fork
