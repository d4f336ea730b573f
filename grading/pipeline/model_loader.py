"""This worker's models. They are fetched in the background, and until then answers are scored by STS."""

import gc
import logging
import os
import socket
import time
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone

from grading.models import Worker
from grading.pipeline.inputs import digest
from grading.pipeline.status import workers
from grading.scoring import adaptive, encoder, entailment, types
from grading.scoring.encoder.store import ENTAILMENT_MODEL, prepared_at
from grading.scoring.faults import PLAIN
from grading.scoring.types import ScoringError

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder
    from grading.scoring.entailment.runtime import Entailment

logger = logging.getLogger(__name__)

RETRY_SECONDS = 120
REPORT_SECONDS = 4
SUGGESTIONS_VERSION = 2  # raise it, and every question is refreshed after the upgrade


@dataclass(frozen=True)
class Scorer:
    encoder: "Encoder"
    prior: adaptive.Prior

    @property
    def extractor(self) -> str:
        """Names whatever turns a text into features."""
        return f"{self.encoder.name} {adaptive.FEATURES_VERSION}"

    @property
    def edition(self) -> str:
        """Changes when suggestions already made could be bettered."""
        has_entailment = bool(model_loader().entailment_ready())
        return digest(f"{SUGGESTIONS_VERSION} {self.extractor} {self.prior.digest} {has_entailment}")


def entailment_home() -> Path | None:
    return entailment.home(settings.ENCODER, settings.MODELS_DIR)


def load_encoder() -> "Encoder":
    return encoder.load_encoder(settings.ENCODER, settings.MODELS_DIR)


def warm_up(model: "Encoder") -> None:
    """Load the libraries and word lists now, so that the first student does not wait for them."""
    adaptive.suggest(types.CourseInput([PLAIN]), model)
    gc.freeze()  # or each full collection would walk them all, in the middle of a refresh


class ModelLoader:
    def __init__(self) -> None:
        self.worker = Worker(name=f"{socket.gethostname()}:{os.getpid()}")
        self.loaded: Scorer | None = None
        self.fetcher: Thread | None = None
        self.next_fetch = self.next_report = 0.0
        self.damaged: dict[str, int] = {}  # for each model that failed to load, when that copy was prepared

    def is_usable(self, name: str, cache_dir: Path) -> bool:
        """A damaged copy counts as missing, until this worker or another has replaced it."""
        return prepared_at(name, cache_dir) not in (0, self.damaged.get(name))

    def note_damage(self, name: str, cache_dir: Path, error: ScoringError) -> None:
        self.damaged[name] = prepared_at(name, cache_dir)
        self.note_problem(error)

    def scorer(self) -> Scorer | None:
        if not self.loaded and self.is_usable(settings.ENCODER, settings.MODELS_DIR):
            try:
                model = load_encoder()
                self.loaded = Scorer(model, adaptive.load_prior(model.folder))
            except ScoringError as error:
                self.note_damage(settings.ENCODER, settings.MODELS_DIR, error)
            else:
                warm_up(model)
                self.worker.encoder, self.worker.problem, self.next_report = model.name, "", 0
        return self.loaded

    def entailment_ready(self) -> Path | None:
        home = entailment_home()
        return home if home and self.is_usable(ENTAILMENT_MODEL, home) else None

    def entailment(self, language: str) -> "Entailment | None":
        if language in entailment.LANGUAGES and (home := self.entailment_ready()):
            try:
                return entailment.load_entailment(home)
            except ScoringError as error:  # it only adds a flag, so scoring goes on without it
                self.note_damage(ENTAILMENT_MODEL, home, error)
        return None

    def keep_ready(self) -> None:
        """Load the encoder before an answer needs it, start fetching what is missing, and report."""
        is_complete = self.scorer() and not self.wants_entailment()
        is_fetching = self.fetcher and self.fetcher.is_alive()
        if not (is_complete or is_fetching) and time.monotonic() >= self.next_fetch:
            self.fetcher = Thread(target=self.fetch, name="models", daemon=True)
            self.fetcher.start()
        self.report()

    def fetch(self) -> None:
        try:
            if not self.is_usable(settings.ENCODER, settings.MODELS_DIR):
                logger.info("Fetching the encoder. Until it is ready, answers are scored by STS.")
                encoder.repair(settings.ENCODER, settings.MODELS_DIR, load_encoder, self.note_progress)
                self.damaged.pop(settings.ENCODER, None)
                logger.info("The encoder is ready.")
            if (home := entailment_home()) and ENTAILMENT_MODEL in self.damaged:
                entailment.repair(settings.ENCODER, home, partial(entailment.load_entailment, home))
                del self.damaged[ENTAILMENT_MODEL]
                self.worker.problem = ""
            elif self.wants_entailment():
                entailment.prepare(settings.MODELS_DIR)
        except ScoringError as error:
            self.note_problem(error)
        finally:
            self.next_fetch = time.monotonic() + RETRY_SECONDS

    def wants_entailment(self) -> bool:
        return entailment_home() != self.entailment_ready()

    def note_progress(self, done: int, total: int) -> None:
        percent = max(100 * done // total, self.worker.percent_downloaded)  # the hub may keep two counts
        if percent // 10 > self.worker.percent_downloaded // 10:
            logger.info("Downloaded %d%% of the encoder's %d MB.", percent, total // 10**6)
        self.worker.percent_downloaded, self.worker.problem = percent, ""

    def note_problem(self, error: ScoringError) -> None:
        if str(error) != self.worker.problem:
            logger.warning("%s", error)
        self.worker.problem = str(error)

    def report(self) -> None:
        if time.monotonic() >= self.next_report:
            self.next_report = time.monotonic() + REPORT_SECONDS
            self.worker.seen_at = timezone.now()
            self.worker.save()
            Worker.objects.exclude(pk__in=workers()).delete()


@cache
def model_loader() -> ModelLoader:
    """Made by the first task, and so after any fork."""
    return ModelLoader()
