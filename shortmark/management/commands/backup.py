from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from shortmark import data_folder
from shortmark.backups.files import back_up, dated_name
from shortmark.backups.schema import Schema
from shortmark.readiness import require_database


class Command(BaseCommand):
    help = "Write the whole site to one file that only you can read. The site may be in use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, default=Path(), help="a new file, or a folder for a dated one"
        )

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor == "sqlite" and not data_folder.DATABASE_FILE.exists():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Set SHORTMARK_DATA to its folder.")
        require_database()
        if not Schema(connection).applied:
            raise CommandError("The database holds no site.")
        path = path / dated_name() if path.is_dir() else path
        back_up(path)
        self.stdout.write(f"Wrote {path}.")
