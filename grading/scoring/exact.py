"""The rules that outrank every method: blanks, equal answers, and answers whose credit is known."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from .equality import equality_key
from .stopping import is_off
from .types import Flag, Question, Suggestion


class Known(NamedTuple):
    credit: float  # the median, where references and marks disagree
    low: float
    high: float

    @property
    def conflict(self) -> bool:
        return self.high - self.low > 1e-9


def answer_keys(question: Question) -> list[str]:
    return [equality_key(answer.text, question.case_sensitive) for answer in question.answers]


def known_credits(question: Question, keys: Sequence[str]) -> dict[str, Known]:
    """The credit of the blank, each reference and each marked answer, by equality key."""
    credits = defaultdict(list)
    for reference in question.references:
        credits[equality_key(reference.text, question.case_sensitive)].append(reference.credit)
    for key, answer in zip(keys, question.answers, strict=True):
        if answer.mark is not None:
            credits[key].append(answer.mark)
    credits[""] = [0.0]
    return {key: Known(median(given), min(given), max(given)) for key, given in credits.items()}


def settle(
    question: Question, suggestions: Sequence[Suggestion], keys: Sequence[str] | None = None
) -> list[Suggestion]:
    """A method's suggestions, made equal for equal answers and exact where the credit is known.

    Each answer keeps its own review rank. `keys` saves computing `answer_keys` again.
    """
    keys = answer_keys(question) if keys is None else keys
    known = known_credits(question, keys)
    # One spelling speaks for its equals, and which one does not depend on the order of the answers.
    by_text = sorted(range(len(keys)), key=lambda index: question.answers[index].text, reverse=True)
    shared = {keys[index]: suggestions[index] for index in by_text}
    given = {answer.mark for answer in question.answers}
    for key in shared.keys() & known.keys():
        shared[key] = _exact(shared[key], known[key], question, given)
    return [
        shared[key]
        if shared[key].review_rank == own.review_rank
        else replace(shared[key], review_rank=own.review_rank)
        for key, own in zip(keys, suggestions, strict=True)
    ]


def _exact(
    suggestion: Suggestion, known: Known, question: Question, given: Collection[float | None]
) -> Suggestion:
    flags = (Flag.CONFLICT,) if known.conflict and Flag.CONFLICT not in question.muted_flags else ()
    low, high = (None, None) if suggestion.low is None else (known.low, known.high)
    mark = known.credit if known.credit in given else question.nearest_mark(known.credit)
    risk = float(is_off(known.low, mark) or is_off(known.high, mark))
    priority = 1 if flags else risk
    return replace(
        suggestion,
        credit=known.credit,
        low=low,
        high=high,
        flags=flags,
        mark=mark,
        risk=risk,
        priority=priority,
    )
