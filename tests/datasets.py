"""The public graded answers, which are not part of the project."""

import os
from pathlib import Path

import pytest


def dataset(name):
    """The path of a file in the folder that SHORTMARK_DATASETS names, or a skip."""
    folder = os.environ.get("SHORTMARK_DATASETS")
    if not folder:
        pytest.skip("SHORTMARK_DATASETS does not name the folder of public data sets")
    return Path(folder, name)
