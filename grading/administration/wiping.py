"""Deleted text stays readable in SQLite's free pages and in its write-ahead log until they are rewritten."""

import logging

from django.contrib import messages
from django.db import OperationalError, connection, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


def wipe_deleted_text() -> bool:
    """Whether it worked: that takes room for a copy of the database, and no reader that stays for long."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            is_blocked = cursor.fetchone()[0]
    except OperationalError as error:
        logger.error("Deleted text could not be wiped from the database's files: %s", error)
        return False
    return not is_blocked


def wipe_after_commit(request: HttpRequest) -> None:
    def wipe() -> None:
        if not wipe_deleted_text():
            text = _(
                "The database was busy or the disk is full, so its files may still hold the deleted text. "
                "The next time you erase a person or delete a course, Shortmark tries again."
            )
            messages.warning(request, text)

    transaction.on_commit(wipe)
