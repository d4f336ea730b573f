import io

from django.core.management import call_command

from grading.scoring.encoder import prepare
from grading.scoring.entailment import load_entailment
from tests.grading.scoring.test_entailment import REFERENCE, REWORDED


def sheet(score):
    """With so many full marks, the scorer is sure enough of the last answer to let it pass unread."""
    rows = [(f"Electrons move through the lattice in {n} ways.", score) for n in range(2, 32)]
    lines = [f"Why do metals conduct?,{REFERENCE},{text},{mark}" for text, mark in [*rows, (REWORDED, "")]]
    return "\n".join(["question,reference,answer,score", *lines])


SHEET = sheet(score=1)


def test_english_answers_are_searched_for_contradictions_unless_that_is_turned_off(run):
    assert "contradiction" in run("grade", SHEET)[0]
    assert "contradiction" not in run("grade", SHEET, "--no-entailment")[0]
    assert "contradiction" not in run("grade", SHEET, "--language", "fr")[0]


def test_with_no_marks_nothing_passes_unread_so_the_model_is_not_loaded(run):
    load_entailment.cache_clear()
    assert "contradiction" not in run("grade", sheet(score=""))[0]
    assert load_entailment.cache_info().misses == 0


def test_a_server_that_is_given_its_encoder_downloads_nothing(run, settings, tmp_path):
    settings.ENCODER = str(prepare(settings.ENCODER, settings.MODELS_DIR))
    settings.MODELS_DIR = tmp_path / "models"
    out, notes = run("grade", SHEET)
    assert ("contradiction" not in out, notes) == (True, "")
    assert not settings.MODELS_DIR.exists()


def test_the_folder_for_a_server_with_no_network_carries_both_models(run, settings, tmp_path):
    call_command("prepare_encoder", out=tmp_path / "carried", stdout=io.StringIO())
    settings.ENCODER, settings.MODELS_DIR = str(tmp_path / "carried"), tmp_path / "models"
    assert "contradiction" in run("grade", SHEET)[0]
    assert not settings.MODELS_DIR.exists()
