from typing import Any

from django.core.management import BaseCommand

from shortmark.celery import app
from shortmark.readiness import require_production


class Command(BaseCommand):
    help = "Run Celery beat, whose timers close assignments and pick up lost work. One is enough."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_production()
        app.start(["--quiet", "beat"])
