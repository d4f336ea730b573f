"""From the chances of the marks to the one to suggest, its risk and a 90% interval."""

import numpy as np

from grading.scoring.stopping import is_off
from grading.scoring.types import QuestionInput

TAIL = 0.05
LEAST_LIKELY = 0.25  # of the likeliest mark's chance, so that no compromise is suggested that nobody gives
# What an exact suggestion is worth, beyond the 1 of any that is not off. Students appeal lost full marks.
EXACT, EXACT_FULL_MARKS = 0.1, 0.6


def choose(question: QuestionInput, marks: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's suggestion and its risk, from its chances of the course's marks."""
    allowed, allowed_chances = on_allowed_marks(question, marks, chances)
    risks = allowed_chances @ off_table(allowed, allowed)
    worth = worth_of(allowed, allowed_chances, risks)
    is_likely = allowed_chances >= LEAST_LIKELY * allowed_chances.max(axis=1, keepdims=True)
    rows, best = np.arange(len(chances)), np.where(is_likely, worth, -np.inf).argmax(axis=1)
    # A marker can type a mark between the steps, so the steps never make a suggestion safer.
    risks = np.maximum(risks, chances @ off_table(marks, allowed))
    return allowed[best], risks[rows, best].clip(0, 1)


def risks_of(suggestions: np.ndarray, marks: np.ndarray, chances: np.ndarray) -> np.ndarray:
    return (chances * is_off(marks, suggestions[:, None])).sum(axis=1).clip(0, 1)


def worth_of(suggestions: np.ndarray, exact: np.ndarray, risks: np.ndarray) -> np.ndarray:
    """Rows × suggestions, from each one's chance of being exact and of being off."""
    return exact * np.where(suggestions == 1, EXACT_FULL_MARKS, EXACT) - risks


def on_allowed_marks(
    question: QuestionInput, marks: np.ndarray, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Share each mark's chance between the two nearest that the question allows or has been given."""
    if not question.step:
        return marks, chances
    below = np.floor(marks / question.step) * question.step
    given = [answer.mark for answer in question.answers if answer.mark is not None]
    allowed = np.unique(np.concatenate([below, below + question.step, given]).clip(0, 1).round(6))
    places = np.interp(marks, allowed, np.arange(len(allowed)))
    shares = (1 - np.abs(places[:, None] - np.arange(len(allowed)))).clip(min=0)
    is_reached = shares.any(axis=0)
    return allowed[is_reached], chances @ shares[:, is_reached]


def off_table(marks: np.ndarray, suggestions: np.ndarray) -> np.ndarray:
    return is_off(marks[:, None], suggestions)


def interval(marks: np.ndarray, chances: np.ndarray, credits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From the 5th to the 95th percentile, widened to hold the credit."""
    at_most = chances.cumsum(axis=1)
    low, high = marks[(at_most <= TAIL).sum(axis=1)], marks[(at_most < 1 - TAIL).sum(axis=1)]
    return np.minimum(low, credits), np.maximum(high, credits)
