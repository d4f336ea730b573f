"""The rules that outrank every method: blanks, equal answers, and answers whose credit is known."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from statistics import median
from typing import NamedTuple

from .equality import equality_key, is_dictated, is_retyped, wording_key, words_in_two_cases
from .spelling import spelling_of
from .stopping import DOUBTFUL, SURE, is_off
from .types import Flag, QuestionInput, ScorerOutput

LONGEST_TERM = 3  # words


class Known(NamedTuple):
    credit: float  # the median, where references and marks disagree
    low: float
    high: float

    @property
    def conflict(self) -> bool:
        return self.high - self.low > 1e-9


class Example(NamedTuple):
    """A reference or a marked answer."""

    text: str
    key: str
    credit: float
    is_reference: bool = False


def answer_keys(question: QuestionInput) -> list[str]:
    return [equality_key(answer.text, question.case_sensitive) for answer in question.answers]


def known_credits(question: QuestionInput, keys: Sequence[str]) -> dict[str, Known]:
    """The credit of the blank, each reference and each marked answer, by equality key."""
    by_key = _grouped(_examples(question, keys), lambda example: example.key)
    return {key: _known(examples) for key, examples in by_key.items()} | {"": Known(0.0, 0.0, 0.0)}


def settle(
    question: QuestionInput,
    suggestions: Sequence[ScorerOutput],
    keys: Sequence[str] | None = None,
    ruled: Collection[str] = (),
) -> list[ScorerOutput]:
    """A method's suggestions, made equal for equal answers and exact where the credit is known.

    Each answer keeps its own review rank. `keys` saves computing `answer_keys` again.
    The keys in `ruled` have a credit from a rule, which only an equal reference or mark outranks.
    """
    keys = answer_keys(question) if keys is None else keys
    # One spelling speaks for its equals, and which one does not depend on the order of the answers.
    by_text = sorted(range(len(keys)), key=lambda index: question.answers[index].text, reverse=True)
    shared = {keys[index]: suggestions[index] for index in by_text}
    examples = Examples(question, keys)
    settled = cache(lambda text, key: examples.settled(shared[key], text, key, key in ruled))
    results = []
    for answer, key, own in zip(question.answers, keys, suggestions, strict=True):
        result = settled(answer.text, key)
        is_ranked = result.review_rank == own.review_rank
        results.append(result if is_ranked else replace(result, review_rank=own.review_rank))
    return results


class Examples:
    """What the references and marks say of an answer that has the same words as one of them."""

    def __init__(self, question: QuestionInput, keys: Sequence[str]) -> None:
        self.question = question
        self.given = {answer.mark for answer in question.answers}
        examples = _examples(question, keys)
        self.by_key = _grouped(examples, lambda example: example.key)
        self.by_wording = _grouped(examples, lambda example: self.wording(example.text))
        self.asked = wording_key(question.text)
        self.cased = words_in_two_cases(
            " ".join([question.text, *(each.text for each in question.references)])
        )

    def wording(self, text: str) -> str:
        return wording_key(text, self.question.case_sensitive)

    def settled(self, suggestion: ScorerOutput, text: str, key: str, is_ruled: bool) -> ScorerOutput:
        if not key:
            return _exact(suggestion, Known(0.0, 0.0, 0.0), self.question, self.given)
        equal, wording = self.by_key.get(key, []), self.wording(text)
        spelt = _spelt_as(text, equal)
        examples = spelt or equal or self.by_wording.get(wording)
        if not examples or (is_ruled and not equal):
            return suggestion
        known = _known(examples)
        exact = _exact(suggestion, known, self.question, self.given)
        if spelt and len(equal) > 1 and _known(equal).conflict and not self.is_told_apart(key, wording):
            return replace(
                _exact(suggestion, _known(equal), self.question, self.given),
                credit=exact.credit,
                mark=exact.mark,
            )
        if spelt or known.conflict:
            return exact
        if is_dictated(wording, self.asked):
            return self.doubted(exact, suggestion)
        if equal:
            return exact
        if any(is_retyped(key, example.key, self.cased) for example in examples):
            return replace(exact, risk=SURE, priority=SURE)
        return self.doubted(exact, suggestion)

    def is_told_apart(self, key: str, wording: str) -> bool:
        """Two marks for two spellings of a whole sentence are more likely a slip, so they keep their flag."""
        credits = {each.credit for each in self.by_key[key] if each.is_reference}
        return len(credits) > 1 or len(key.split()) <= LONGEST_TERM or is_dictated(wording, self.asked)

    def doubted(self, exact: ScorerOutput, own: ScorerOutput) -> ScorerOutput:
        """For a difference of case or punctuation that may be just what the question tests."""
        low, high = (None, None) if own.low is None else (0.0, 1.0)
        flags = () if Flag.SYMBOL in self.question.muted_flags else (Flag.SYMBOL,)
        risk, priority = max(own.risk, DOUBTFUL), max(own.priority, DOUBTFUL)
        return replace(exact, low=low, high=high, flags=flags, group=None, risk=risk, priority=priority)


def _spelt_as(text: str, examples: Sequence[Example]) -> list[Example]:
    return [each for each in examples if each.text == text or spelling_of(each.text) == spelling_of(text)]


def _examples(question: QuestionInput, keys: Sequence[str]) -> list[Example]:
    examples = [
        Example(each.text, equality_key(each.text, question.case_sensitive), each.credit, True)
        for each in question.references
    ]
    for key, answer in zip(keys, question.answers, strict=True):
        if answer.mark is not None:
            examples.append(Example(answer.text, key, answer.mark))
    return examples


def _grouped(examples: Sequence[Example], name: Callable[[Example], str]) -> dict[str, list[Example]]:
    groups = defaultdict(list)
    for example in examples:
        groups[name(example)].append(example)
    return groups


def _known(examples: Sequence[Example]) -> Known:
    credits = sorted([example.credit for example in examples])
    return Known(median(credits) if len(credits) > 1 else credits[0], credits[0], credits[-1])


def _exact(
    suggestion: ScorerOutput, known: Known, question: QuestionInput, given: Collection[float | None]
) -> ScorerOutput:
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
