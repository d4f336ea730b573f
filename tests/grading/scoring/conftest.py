from unittest.mock import patch

import ctranslate2
import pytest
from django.conf import settings

from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.encoder.runtime import Encoder


@pytest.fixture(scope="session")
def encoder():
    return load_encoder(DEFAULT_ENCODER, settings.MODELS_DIR)


@pytest.fixture
def in_float32():
    """in_float32(folder) is a prepared encoder whose results are the same on any processor.

    Sums of int8 are not: without VNNI they saturate, most of all in a model with random weights.
    """
    load = ctranslate2.Encoder

    def encoder_in(folder):
        with patch("ctranslate2.Encoder", lambda path, **options: load(path, compute_type="float32")):
            return Encoder(folder, threads=1)

    return encoder_in
