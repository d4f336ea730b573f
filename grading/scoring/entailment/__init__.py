"""A later, optional stage: an entailment model looks for contradictions that the rules cannot see.

It adds the flag CONTRADICTION and changes no credit. For a course whose language is in LANGUAGES, once an
answer's first suggestion is shown:

    cache_dir = home(encoder, models_dir)     # None on a server that has no model and may fetch none
    prepare(cache_dir)                        # once, in the background: downloads and converts
    model = load_entailment(cache_dir)        # where is_prepared(cache_dir)
    features = reread(model, question.references, texts, features)

The features are those of `adaptive.read`, one for each text. Store any that has changed and refresh its
question: the flags and groups follow. `reread` may be repeated, and takes a question's texts in any slices.
Importing this package and `is_prepared` load nothing heavy.
"""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grading.scoring.encoder import usable_cores
from grading.scoring.entailment.preparation import home, is_prepared, prepare, repair
from grading.scoring.entailment.stage import LANGUAGES, about_to_pass, reread, with_contradictions
from grading.scoring.types import ScoringError

if TYPE_CHECKING:
    from grading.scoring.entailment.runtime import Entailment

__all__ = [
    "LANGUAGES",
    "about_to_pass",
    "home",
    "is_prepared",
    "load_entailment",
    "prepare",
    "repair",
    "reread",
    "with_contradictions",
]


@lru_cache(maxsize=1)
def load_entailment(cache_dir: Path, threads: int | None = None) -> "Entailment":
    """The model, prepared first if it has to be, and kept for the next call."""
    from grading.scoring.entailment.runtime import Entailment

    folder = prepare(cache_dir)
    try:
        return Entailment(folder, threads or usable_cores())
    except Exception as error:  # each of its files has another library, with its own errors
        raise ScoringError(f"The entailment model in {folder} cannot be loaded: {error}") from error
