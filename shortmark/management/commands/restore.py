from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from shortmark.backups.files import restore
from shortmark.readiness import require_database


class Command(BaseCommand):
    help = "Bring back a backup, into SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete what the site holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        require_database()
        restore(path, replace)
        self.stdout.write(f"Restored {path}.")
