import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from shortmark.celery import QUEUES, app
from shortmark.readiness import require_production, require_unix

NICENESS = 10  # pages come first on a machine that also serves them


class Command(BaseCommand):
    help = "Run a Celery worker. Start as many as you like, on any Unix machines."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, default=2, help="each takes up to 1 GB (default: 2)")
        parser.add_argument("--only", choices=QUEUES, help="`slow` is large imports and mail (default: both)")

    def handle(self, *args: Any, processes: int, only: str | None, **options: Any) -> None:
        require_unix("worker")
        require_production()
        os.nice(NICENESS)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        queues = only or ",".join(QUEUES)
        app.worker_main(["--quiet", "worker", f"--concurrency={processes}", f"--queues={queues}", *alone])
