"""A later, optional stage: an entailment model looks for contradictions that the rules cannot see.

It adds the flag CONTRADICTION and changes no credit. For a course whose language is in LANGUAGES, once an
answer's first suggestion is shown:

    prepare(cache_dir)                        # once, in the background: downloads and converts
    model = load_entailment(cache_dir)        # where is_prepared(cache_dir)
    findings = reread(model, references, texts, findings)

Store the new findings in place of the old, and refresh the question if any differs: flags and groups follow
from findings. `reread` may be repeated. Importing this package and `is_prepared` load nothing heavy.
"""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grading.scoring.entailment.preparation import is_prepared, prepare
from grading.scoring.entailment.stage import LANGUAGES, reread, with_contradictions
from grading.scoring.types import ScoringError

if TYPE_CHECKING:
    from grading.scoring.entailment.runtime import Entailment

__all__ = ["LANGUAGES", "is_prepared", "load_entailment", "prepare", "reread", "with_contradictions"]


@lru_cache(maxsize=1)
def load_entailment(cache_dir: Path, threads: int = 1) -> "Entailment":
    """The model, prepared first if it has to be, and kept for the next call."""
    from grading.scoring.entailment.runtime import Entailment

    folder = prepare(cache_dir)
    try:
        return Entailment(folder, threads)
    except (OSError, RuntimeError, ValueError) as error:
        raise ScoringError(f"The entailment model in {folder} cannot be loaded: {error}") from error
