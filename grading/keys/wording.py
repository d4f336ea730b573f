"""A key, and why it gave a mark, in the reader's language."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from courses.models import Answer, Question
from grading.keys.marking import points_for
from grading.keys.stored import key_of
from grading.models import MarkKind
from grading.scoring.keys import ChoiceKey, ExactKey, NumberKey, Value, read_as, shown_number
from grading.scoring.quantities import read_quantity, values_in, write_number


class KeyRow(NamedTuple):
    text: str
    percent: int
    is_right: bool


class KeyVerdict(NamedTuple):
    text: str
    points: Decimal | None  # none: a person must mark it
    reasons: list[str]


def verdict_on(question: Question, text: str, language: str) -> KeyVerdict:
    """For staff."""
    key = key_of(question)
    credit = key.score(text, language).credit
    if credit is not None:
        return KeyVerdict(text, points_for(question, credit), reasons_for(question, text, language))
    reasons = [_("The answer key cannot mark this. A person must.")]
    if isinstance(key, NumberKey):
        reasons.insert(0, _doubt(key, text, language))
    return KeyVerdict(text, None, reasons)


def _doubt(key: NumberKey, text: str, language: str) -> str:
    """Why the key leaves this number to a person."""
    quantity = read_quantity(text, language)
    if not quantity:
        return _("This cannot be read as one number.")
    values = values_in(quantity, key.unit, language)
    if not values:
        return _("The unit “%(unit)s” does not fit the answer key.") % {"unit": quantity.unit}
    return _read_as([f"{write_number(value, language)} {key.unit}".strip() for value in values])


def _read_as(readings: list[str]) -> str:
    if len(readings) > 1:
        return _("This may be %(one)s or %(other)s.") % {"one": readings[0], "other": readings[1]}
    return _("Read as %(value)s.") % {"value": readings[0]}


def rows_of(question: Question, language: str) -> list[KeyRow]:
    key = key_of(question)
    if isinstance(key, ChoiceKey):
        return [
            KeyRow(each.text, round(100 * each.credit), each.credit > 0 if key.several else each.credit == 1)
            for each in key.options
        ]
    if isinstance(key, NumberKey):
        pairs = [(_value(each, key.unit, language), each.credit) for each in key.values]
    else:
        assert isinstance(key, ExactKey)
        pairs = [(each.text, each.credit) for each in key.accepted]
    return [KeyRow(text, round(100 * credit), credit == 1) for text, credit in pairs]


def _value(value: Value, unit: str, language: str) -> str:
    text, tolerance = shown_number(value.value, language), shown_number(value.tolerance, language)
    if tolerance.removesuffix("%") == "0":
        return f"{text} {unit}".strip()
    if tolerance.endswith("%"):
        return f"{text} {unit}".strip() + f" ± {tolerance}"
    return f"{text} ± {tolerance} {unit}".strip()


def reasons_for_marks(
    answers: QuerySet[Answer], questions: Iterable[Question], language: str
) -> dict[int, str]:
    """By answer, for those on which a key took points off."""
    with_key = {question.pk: question for question in questions if question.has_key}
    lost = answers.filter(question__in=with_key, mark__kind=MarkKind.KEY, mark__points__lt=F("mark__out_of"))
    reason = cache(lambda question_id, text: " ".join(reasons_for(with_key[question_id], text, language)))
    return {
        pk: reason(question_id, text) for pk, question_id, text in lost.values_list("pk", "question", "text")
    }


def reasons_for(question: Question, text: str, language: str) -> list[str]:
    """Why the key gives this answer less than full marks. They do not give the right answer away."""
    key = key_of(question)
    result = key.score(text, language)
    if result.credit is None or result.credit == 1:
        return []
    if isinstance(key, ChoiceKey):
        return _choice_reasons(key, text, result.credit)
    if isinstance(key, NumberKey):
        return _number_reasons(key, text, result.row, result.credit, language)
    if result.credit:
        return [_("This answer is only partly right.")]
    return [_("This is not one of the accepted answers.")]


def _choice_reasons(key: ChoiceKey, text: str, credit: float) -> list[str]:
    if not key.several:
        return [_("This answer is only partly right.") if credit else _("This is not the right option.")]
    chosen, reasons = key.chosen(text) or [], []
    if any(option.credit > 0 and option not in chosen for option in key.options):
        reasons.append(_("Not all of the right options are chosen."))
    if any(option.credit <= 0 for option in chosen):
        reasons.append(_("At least one chosen option is wrong."))
    if key.all_or_nothing:
        reasons.append(_("This question gives full marks or none."))
    return reasons


def _number_reasons(key: NumberKey, text: str, row: int | None, credit: float, language: str) -> list[str]:
    reasons = [_read_as(readings)] if (readings := read_as(text, language)) else []
    credit_of_value = 0 if row is None else key.values[row].credit
    if not credit_of_value:
        reasons.append(_("This is not the right value."))
    elif credit_of_value < 1:
        reasons.append(_("This answer is only partly right."))
    if credit < round(credit_of_value, 6):
        reasons.append(_("The unit is missing."))
    return reasons
