"""One text on which the scorer fails must not cost the others their suggestions."""

import logging
import traceback
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from .types import AnswerInput, QuestionInput, ReferenceInput

logger = logging.getLogger(__name__)

ATTEMPTS = 3
PLAIN = QuestionInput("Why?", [ReferenceInput("It was raining.")], [AnswerInput("It rained.")])

Attempt = Callable[[QuestionInput], object]  # scores a question, or raises
Item = TypeVar("Item")
Result = TypeVar("Result")


def log_failure(error: Exception) -> None:
    """An error's message may quote an answer, so only its kind and place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Scoring failed with %s:\n%s", type(error).__name__, place)


def each_or_none(
    compute: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
) -> list[Result | None]:
    """The result for each item, or None for one that fails three times by itself."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return list(compute(items))
        except Exception as error:
            if len(items) > 1:
                half = len(items) // 2
                return each_or_none(compute, items[:half]) + each_or_none(compute, items[half:])
            if attempt == ATTEMPTS:
                log_failure(error)
    return [None] * len(items)


def unreadable_parts(question: QuestionInput, attempt: Attempt) -> list[str]:
    """The question's own text and its references, where they fail even beside plain texts."""
    attempt(PLAIN)  # if this fails too, no text is to blame

    def with_text(texts: Sequence[str]) -> Sequence[str]:
        attempt(replace(plain, text=texts[0]))
        return texts

    def with_references(references: Sequence[ReferenceInput]) -> Sequence[ReferenceInput]:
        attempt(replace(plain, references=[*PLAIN.references, *references]))
        return references

    plain = replace(PLAIN, case_sensitive=question.case_sensitive)
    texts = [question.text, *(each.text for each in question.references)]
    results = [*each_or_none(with_text, [question.text]), *each_or_none(with_references, question.references)]
    return [text for text, result in zip(texts, results, strict=True) if text and result is None]


def unreadable_answers(question: QuestionInput, attempt: Attempt) -> list[str]:
    def with_answers(answers: Sequence[AnswerInput]) -> Sequence[AnswerInput]:
        attempt(replace(question, answers=answers))
        return answers

    results = each_or_none(with_answers, question.answers)
    return [answer.text for answer, result in zip(question.answers, results, strict=True) if result is None]


def without_parts(question: QuestionInput, unreadable: Collection[str]) -> QuestionInput:
    return replace(
        question,
        text="" if question.text in unreadable else question.text,
        references=[each for each in question.references if each.text not in unreadable],
    )


class UnreadablePartsError(Exception):
    """These texts of a question fail every answer. Score it again `without_parts`."""

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__()  # a message would quote them
        self.texts = texts


def each_answer_or_none(
    compute: Callable[[Sequence[Item]], Sequence[Result]],
    items: Sequence[Item],
    question: QuestionInput,
    attempt: Attempt,
) -> list[Result | None]:
    """As `each_or_none`, but no answer is blamed for a fault of its question's text or references."""
    try:
        return list(compute(items))
    except Exception as error:
        if parts := unreadable_parts(question, attempt):
            raise UnreadablePartsError(parts) from error
        return each_or_none(compute, items)
