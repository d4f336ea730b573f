import io
import json
import random

import pytest
from django.core.management import CommandError, call_command

from grading.scoring.adaptive import load_prior, suggest
from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.course import read_course
from grading.scoring.adaptive.fitting import SIGNALS_WITHOUT_ENCODER
from grading.scoring.encoder import prepare
from grading.scoring.encoder.runtime import Encoder
from tests.grading.scoring.adaptive.lesson import by_text, lesson
from tests.grading.scoring.encoder.models import WORDS, write_model


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    return Encoder(prepare(write_model(folder / "model"), folder), threads=1)


def test_the_shipped_prior_names_the_default_encoder_and_weighs_every_signal(encoder):
    cohort = Cohort(lesson().questions[0], read_course(lesson(), encoder)[0])
    own, prior = cohort.own_signals(), load_prior(encoder.folder)
    assert prior.encoder == encoder.name
    assert prior.signals.keys() == own.keys() | cohort.class_signals(own, cohort.voices).keys()


def test_another_encoder_gets_the_prior_that_does_not_depend_on_it(tiny):
    assert load_prior(tiny.folder).signals.keys() == SIGNALS_WITHOUT_ENCODER
    scored = by_text(lesson(), suggest(lesson(), tiny))
    assert scored["because the ice is less dense"].credit > 0.5 > scored["I don't know"].credit


def sheet(path, answers):
    """Marked by how much of the reference an answer has."""
    chance, reference = random.Random(0), ["ice", "floats", "water"]
    texts = [chance.sample(WORDS[4:], chance.randint(1, 4)) for _ in range(answers)]
    rows = [f"Why?,{' '.join(reference)},{' '.join(text)},{len({*text} & {*reference})},3" for text in texts]
    path.write_text("\n".join(["question,reference,answer,score,max_score", *rows]))
    return str(path)


def test_a_refitted_prior_is_readable_and_takes_effect_for_its_encoder(tiny, tmp_path, settings, request):
    settings.ENCODER = str(tiny.folder)
    request.addfinalizer((tiny.folder / "prior.json").unlink)
    call_command("fit_prior", sheet(tmp_path / "term.csv", 200) + ":id", stdout=io.StringIO())

    written = json.loads((tiny.folder / "prior.json").read_text())
    assert (written["encoder"], written["fitted_on"]) == (tiny.name, ["term"])
    assert load_prior(tiny.folder).signals["word_recall"].alone > 0.02

    with pytest.raises(CommandError, match="few needs at least 200 marks"):
        call_command("fit_prior", sheet(tmp_path / "few.csv", 20))
