from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from shortmark.backups.schema import Schema


def upgrade() -> Path | None:
    """Bring the database up to this release. Returns the backup made first, if one was needed."""
    schema, backup = Schema(connection), None
    if schema.is_ahead:
        raise CommandError("The database is from a later release of Shortmark. Install that release.")
    if not schema.is_behind:
        return None
    if schema.holds_data():
        from shortmark.backups.files import back_up, dated_name

        backup = settings.DATA_DIR / dated_name("before-upgrade")
        back_up(backup)
    call_command("migrate", verbosity=0, skip_checks=True)
    return backup
