import pytest
from django.conf import settings

from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder


@pytest.fixture(scope="session")
def encoder():
    return load_encoder(DEFAULT_ENCODER, settings.MODELS_DIR)
