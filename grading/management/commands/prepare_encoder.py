import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from grading.scoring.encoder import encoder_name, prepare
from grading.scoring.types import ScoringError


class Command(BaseCommand):
    help = "Download and convert the encoder now, for this server or for one with no network."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="a hub model or a folder (default: SHORTMARK_ENCODER)")
        parser.add_argument(
            "--out", type=Path, metavar="FOLDER", help="a new folder, to carry to another server"
        )

    def handle(self, *args: Any, name: str | None, out: Path | None, **options: Any) -> None:
        from tqdm import tqdm

        name = name or settings.ENCODER
        if out and out.exists():
            raise CommandError(f"{out} already exists. Name a new folder.")
        try:
            with tqdm(
                desc="Downloading", unit="B", unit_scale=True, delay=1, disable=None, leave=False
            ) as bar:

                def downloaded(done: int, total: int) -> None:
                    bar.total = total
                    bar.update(done - bar.n)

                folder = prepare(name, settings.MODELS_DIR, downloaded)
            if out:
                folder = shutil.copytree(folder, out)
        except (OSError, ScoringError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"{encoder_name(name, settings.MODELS_DIR)} is ready in {folder}")
        if out:
            self.stdout.write("Copy that folder to the server, and set SHORTMARK_ENCODER to its path there.")
