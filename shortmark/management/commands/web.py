import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from shortmark.readiness import require_unix


class Command(BaseCommand):
    help = "Run gunicorn, behind a reverse proxy. It needs Unix, PostgreSQL, a broker, a worker and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind", default=f"127.0.0.1:{os.environ.get('PORT') or 8000}", metavar="HOST:PORT"
        )
        parser.add_argument("--processes", type=int, default=min(max(os.cpu_count() or 1, 2), 8))

    def handle(self, *args: Any, bind: str, processes: int, **options: Any) -> None:
        require_unix("web")
        from shortmark.gunicorn import Gunicorn

        Gunicorn(bind, processes).run()
