"""The one way in to every scoring method. A method's libraries load only when it is used."""

from collections.abc import Callable
from typing import Any

from .types import SVM_KERNELS, CourseInput, Progress, ScorerOutput, ScoringError

LEXICAL_METHODS = ("sts", "sts-paper", "cosine")
ENCODER_METHODS = ("adaptive", *SVM_KERNELS)
METHODS = (*ENCODER_METHODS, *LEXICAL_METHODS)

Scorer = Callable[[CourseInput], list[list[ScorerOutput]]]


def suggest(
    course: CourseInput, method: str = "adaptive", encoder: Any = None, progress: Progress | None = None
) -> list[list[ScorerOutput]]:
    """A suggestion for each answer, in one list for each question."""
    return scorer(course, method, encoder, progress)(course)


def scorer(course: CourseInput, method: str, encoder: Any = None, progress: Progress | None = None) -> Scorer:
    """Does the work that marks do not change. The result scores this course with any marks."""
    if method not in METHODS:
        raise ScoringError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method in ENCODER_METHODS and encoder is None:
        raise ScoringError(f"The method {method} needs the encoder.")
    if method == "adaptive":
        from .adaptive import Adaptive

        return Adaptive.of(course, encoder, progress).suggest
    if method in SVM_KERNELS:
        from .svm import Svm

        return Svm(course, encoder, method, progress).suggest
    from .lexical import Lexical

    return Lexical(course, method, progress).suggest
