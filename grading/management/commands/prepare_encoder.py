import shutil
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from grading.management.sheets import SheetCommand
from grading.scoring import entailment


class Command(SheetCommand):
    help = "Download or repair the encoder and the entailment model, for here or a server with no network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", type=Path, metavar="FOLDER", help="a new folder, to carry to another server"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out = options["out"]
        if out and out.exists():
            raise CommandError(f"{out} already exists. Name a new folder.")
        encoder = self.load_encoder()
        self.stdout.write(f"{encoder.name} is ready in {encoder.folder}")
        entailing = self.prepare_entailment()
        if out:
            try:
                shutil.copytree(encoder.folder, out)
                if entailing:
                    shutil.copytree(entailing, out / entailing.name, dirs_exist_ok=True)
            except OSError as error:
                shutil.rmtree(out, ignore_errors=True)
                raise CommandError(f"Cannot write {out}: {error}") from error
            self.stdout.write(f"Carry {out} to the server, and set SHORTMARK_ENCODER to its path there.")

    def prepare_entailment(self) -> Path | None:
        if home := entailment.home(settings.ENCODER, settings.MODELS_DIR):
            folder = entailment.repair(settings.ENCODER, home, partial(entailment.load_entailment, home))
            self.stdout.write(f"The entailment model is ready in {folder}")
            return folder
        self.note("SHORTMARK_ENCODER is a folder, so the entailment model is not downloaded.")
        return None
