"""The one way in to every scoring method. A method's libraries load only when it is used."""

from collections.abc import Callable
from typing import Any

from .types import Course, ScoringError, Suggestion

LEXICAL_METHODS = ("sts", "sts-paper", "cosine")
SVM_KERNELS = {"svm": "rbf", "svm-linear": "linear", "svm-cubic": "poly"}
ENCODER_METHODS = ("adaptive", *SVM_KERNELS)
METHODS = (*ENCODER_METHODS, *LEXICAL_METHODS)

Progress = Callable[[int], object]  # told how many more answers are done


def suggest(
    course: Course, method: str = "adaptive", encoder: Any = None, progress: Progress | None = None
) -> list[list[Suggestion]]:
    """A suggestion for each answer, in one list for each question."""
    if method not in METHODS:
        raise ScoringError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method in ENCODER_METHODS and encoder is None:
        raise ScoringError(f"The method {method} needs the encoder.")
    if method == "adaptive":
        from . import adaptive

        return adaptive.suggest(course, encoder, progress)
    if method in SVM_KERNELS:
        from . import svm

        return svm.suggest(course, encoder, method, progress)
    from . import lexical

    return lexical.suggest(course, method, progress)
