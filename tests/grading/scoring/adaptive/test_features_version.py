"""Stored features are trusted for as long as FEATURES_VERSION stays the same."""

import json
from pathlib import Path

import numpy as np

from grading.scoring import adaptive
from grading.scoring.adaptive.features import Features
from grading.scoring.encoder import prepare
from grading.scoring.sts import Corpus
from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ReferenceInput
from tests.grading.scoring.encoder.models import write_model

RECORDED = Path(__file__).with_name("recorded_features.json")
# The type of each field of numbers, and how far rounding may move one. The other fields are exact.
NUMBERS = {
    "facts": ("<f4", 0.001),
    "signals": ("<f2", 0.01),
    "vector": ("i1", 1),
    "gist": ("i1", 1),
    "tokens": ("u1", 1),
    "words": ("u1", 1),
}
QUESTIONS = {
    "en": (
        "Why does ice float on water?",
        "Ice floats on water as it is less dense: 0.92 g/cm3, since d=m/v.",
        ["It doesn't float", "Water is less dense than ice", "stone sinks, or flaots, 9.2 g, d=m*v", ""],
    ),
    "fr": ("Pourquoi ?", "La glace est plus légère.", ["L'eau n'est pas légère", "deux glaces lourdes"]),
    "id": ("Mengapa?", "Es lebih ringan daripada air.", ["Es tidak diangkat air"]),
    "ar": ("لماذا", "القمر يعكس الضوء", ["القَمر ـــ لا يعكس 月亮", "ice on water + " * 150]),
}


def current_features(encoder):
    found = {}
    for language, (text, reference, answers) in QUESTIONS.items():
        references = [ReferenceInput(reference), ReferenceInput("stone sinks", 0)]
        question = QuestionInput(text, references, list(map(AnswerInput, answers)))
        stored = adaptive.read(question, answers, encoder, Corpus.of(CourseInput([question], language)))
        for number, data in enumerate(stored):
            for field, value in Features.from_bytes(data)._asdict().items():
                found[f"{language} {number} {field}"] = value.hex()
    return found


def is_same(name, one, other):
    field = name.split()[-1]
    if field not in NUMBERS or len(one) != len(other):
        return one == other
    dtype, tolerance = NUMBERS[field]
    values = [np.frombuffer(bytes.fromhex(each), dtype).astype(float) for each in (one, other)]
    return np.allclose(*values, atol=tolerance, rtol=0)


def test_features_change_only_with_their_version(tmp_path, in_float32):
    encoder = in_float32(prepare(write_model(tmp_path / "model"), tmp_path))
    current, recorded = current_features(encoder), json.loads(RECORDED.read_text())
    if recorded.pop("version") != adaptive.FEATURES_VERSION:
        new = tmp_path / RECORDED.name
        new.write_text(json.dumps({"version": adaptive.FEATURES_VERSION} | current, indent=0) + "\n")
        raise AssertionError(f"The version has changed. Record its features: cp {new} {RECORDED}")
    changed = [
        name
        for name in sorted(current.keys() | recorded.keys())
        if not is_same(name, current.get(name, ""), recorded.get(name, ""))
    ]
    assert changed == [], "Stored features have changed, so raise FEATURES_VERSION."
