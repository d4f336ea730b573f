"""Rules for answers that are too short for likeness to say anything: numbers, letters, terms and lists.

    verdicts = judge(question_text, references, texts, language)

A verdict depends on no other answer and on no mark, so it is kept with the text's features.
"""

from collections.abc import Sequence

from grading.scoring.short import numbers, options, terms, truth
from grading.scoring.short.verdict import NO_VERDICT, Asked, ShortAnswerVerdict
from grading.scoring.spelling import spelling_of
from grading.scoring.types import ReferenceInput

__all__ = ["NO_VERDICT", "Verdict", "judge"]

LONGEST = 400  # characters; no rule reads a longer answer
RULES = (
    truth.does_not_know,
    options.chosen_option,
    numbers.same_value,
    truth.true_or_false,
    terms.same_term,
    terms.other_signs,
    terms.same_items,
    terms.unknown_term,
)


def judge(
    question: str, references: Sequence[ReferenceInput], texts: Sequence[str], language: str
) -> list[ShortAnswerVerdict]:
    asked = Asked(question, references, language)
    return [_verdict(asked, spelling_of(text)) for text in texts]


def _verdict(asked: Asked, text: str) -> ShortAnswerVerdict:
    if not asked.best or not 0 < len(text) <= LONGEST:
        return NO_VERDICT
    for rule in RULES:
        if verdict := rule(asked, text):
            return verdict
    return NO_VERDICT
