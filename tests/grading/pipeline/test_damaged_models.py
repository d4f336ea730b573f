import io
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from grading.models import Suggestion
from grading.pipeline.model_loader import model_loader
from grading.pipeline.work import look_for_work
from grading.scoring import encoder, entailment
from grading.scoring.encoder import preparation
from grading.scoring.encoder.store import ENTAILMENT_MODEL
from grading.scoring.types import ScoringError
from tests.grading.scoring.encoder.models import write_model
from tests.grading.scoring.faulty import link_copy, truncate


def prepare_encoder():
    encoder.load_encoder.cache_clear()
    call_command("prepare_encoder", stdout=io.StringIO(), stderr=io.StringIO())


@pytest.fixture
def copies(models, settings, tmp_path, monkeypatch):
    """The folder of each real model, in a copy. In place of a download, the original is copied again."""
    originals, settings.MODELS_DIR = settings.MODELS_DIR, tmp_path
    folders = {name: encoder.prepared_folder(name, tmp_path) for name in (settings.ENCODER, ENTAILMENT_MODEL)}
    for folder in folders.values():
        link_copy(originals / folder.name, folder)
    monkeypatch.setattr(preparation, "download", lambda *args: "")
    monkeypatch.setattr(
        preparation,
        "convert_apart",
        lambda source, target, name, revision: link_copy(originals / folders[name].name, target),
    )
    model_loader.cache_clear()
    yield folders
    model_loader.cache_clear()


@pytest.mark.parametrize("file", ["model.bin", "tokenizer.json", "vocabulary.json", "shortmark.json"])
def test_prepare_encoder_repairs_any_cut_file_and_keeps_a_fitted_prior(settings, tmp_path, file):
    settings.ENCODER, settings.MODELS_DIR = write_model(tmp_path / "model"), tmp_path / "cache"
    folder = encoder.prepare(settings.ENCODER, settings.MODELS_DIR)
    whole = (folder / file).read_bytes()
    (folder / "prior.json").write_text("fitted")
    truncate(folder / file)
    prepare_encoder()
    assert (folder / file).read_bytes() == whole
    assert (folder / "prior.json").read_text() == "fitted"


def test_a_damaged_folder_that_was_carried_over_is_named_and_kept(settings, tmp_path):
    settings.ENCODER = str(encoder.prepare(write_model(tmp_path / "model"), tmp_path / "cache"))
    truncate(Path(settings.ENCODER, "model.bin"))
    with pytest.raises(CommandError, match="Copy that folder again"):
        prepare_encoder()
    assert Path(settings.ENCODER, "tokenizer.json").exists()


def test_prepare_encoder_repairs_the_entailment_model(copies, settings):
    truncate(copies[ENTAILMENT_MODEL] / "head.safetensors")
    with pytest.raises(ScoringError, match="cannot be loaded"):
        entailment.load_entailment(settings.MODELS_DIR)
    prepare_encoder()
    assert entailment.load_entailment(settings.MODELS_DIR).contradiction([("it is", "it is not")])[0] > 0.5


def test_a_worker_scores_on_with_damaged_models_and_repairs_both(cast, score, copies, settings):
    def repair():
        model_loader().next_fetch = 0
        look_for_work()
        model_loader().fetcher.join()
        look_for_work()
        assert Suggestion.objects.get().credit > 0
        score()

    truncate(copies[settings.ENCODER] / "tokenizer.json")
    truncate(copies[ENTAILMENT_MODEL] / "head.safetensors")
    score()
    assert Suggestion.objects.get().method == "sts"
    repair()
    assert Suggestion.objects.get().is_complete(cast.question)
    assert "cannot be loaded" in model_loader().worker.problem
    repair()
    assert model_loader().entailment("en")
    assert model_loader().worker.problem == ""
    assert cast.question.stored_features.filter(is_reread=True).exists()
