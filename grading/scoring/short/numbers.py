"""Where the reference is a number, values are compared, however they are written."""

from fractions import Fraction
from functools import lru_cache

from grading.scoring.quantities import Quantity, is_known_unit, read_quantity, values_in
from grading.scoring.short.verdict import UNSURE, Asked, ShortAnswerVerdict, words_of

SAME = Fraction(1, 100)  # a more exact value that rounds to the reference is surely right, this near
NEAR = Fraction(5, 100)  # a reference states no tolerance, so a person decides a miss this small
_read = lru_cache(maxsize=256)(read_quantity)


def same_value(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    references = [each for each in asked.references if len(each.text) < 100]
    wanted = [(_quantity_within(asked, each.text), each.credit) for each in references]
    numeric = [(quantity, credit) for quantity, credit in wanted if quantity]
    if not any(credit == asked.best[0].credit for _, credit in numeric):
        return None
    given = _quantity_within(asked, text)
    if not given:
        return None
    verdicts = [(_compared(asked, given, quantity), credit) for quantity, credit in numeric]
    # A reference with just this value comes first, so that one of no credit can rule out a rounding.
    hits = [(verdict.is_unsure, -credit) for verdict, credit in verdicts if verdict.credit]
    if hits:
        is_unsure, credit = min(hits)
        return ShortAnswerVerdict(-credit, is_unsure)
    if len(numeric) < len(asked.references) and not asked.is_short:
        return None  # it may be what a reference in words says
    if any(verdict.credit is None for verdict, _ in verdicts):
        return UNSURE
    # They may say the same in another way, or widen the range, as "about" does.
    has_words = any(each.credit and not _quantity(asked, each.text) for each in references)
    return ShortAnswerVerdict(0.0, has_words or any(verdict.is_unsure for verdict, _ in verdicts))


def _quantity_within(asked: Asked, text: str) -> Quantity | None:
    """With or without small words round it, as in "It is about 8 minutes"."""
    return next(filter(None, (_quantity(asked, core) for core in asked.cores(text))), None)


def _quantity(asked: Asked, text: str) -> Quantity | None:
    """Not one whose "unit" is the start of a sentence, as in "2 is not enough"."""
    quantity = _read(text, asked.language)
    words = words_of(quantity.unit) if quantity else []
    small = [word for word in words if len(word) > 1 and word in asked.fillers | asked.logic]
    return None if small and quantity and quantity.unit != "in" else quantity


def _compared(asked: Asked, given: Quantity, wanted: Quantity) -> ShortAnswerVerdict:
    """A credit of 1 or 0, or none where the two cannot be compared."""
    readings = values_in(given, wanted.unit, asked.language)
    is_unit_added = bool(given.unit and not wanted.unit and not readings)
    if is_unit_added:
        readings = given.values
    if not readings:
        are_known = all(is_known_unit(each.unit, asked.language) for each in (given, wanted))
        return ShortAnswerVerdict(0.0, is_unsure=True) if are_known else UNSURE
    targets = wanted.values if wanted.is_ambiguous else wanted.values[:1]
    step = given.step * abs(readings[0] / given.values[0]) if given.values[0] else 0
    first, *others = [
        _agreement(value, step, target, wanted.step) for value in readings for target in targets
    ]
    if not first.credit:
        if any(other.credit for other in others):
            return ShortAnswerVerdict(1.0, is_unsure=True)
        return ShortAnswerVerdict(
            0.0, first.is_unsure or is_unit_added or _lacks_only_a_prefix(given, wanted)
        )
    lone_unit = (given.unit or wanted.unit) if is_unit_added or not given.unit else ""
    is_unit_clear = not readings[0] or asked.question_words.issuperset(words_of(lone_unit))
    is_ambiguous = given.is_ambiguous != wanted.is_ambiguous
    return ShortAnswerVerdict(1.0, first.is_unsure or is_ambiguous or not is_unit_clear)


def _agreement(
    value: Fraction, step: Fraction | int, target: Fraction, target_step: Fraction
) -> ShortAnswerVerdict:
    gap = abs(value - target)
    if gap > NEAR * abs(target):
        return ShortAnswerVerdict(0.0, is_unsure=gap <= target_step / 2)
    if gap <= target_step / 2:
        return ShortAnswerVerdict(1.0, is_unsure=gap > SAME * abs(target))
    if gap <= Fraction(step) / 2:
        return ShortAnswerVerdict(1.0, is_unsure=gap > SAME / 10 * abs(target))
    return ShortAnswerVerdict(0.0, is_unsure=True)


def _lacks_only_a_prefix(given: Quantity, wanted: Quantity) -> bool:
    """A bare 2000 may mean 2 kΩ."""
    if given.unit or not wanted.unit or not wanted.values[0]:
        return False
    ratio = given.values[0] / wanted.values[0]
    return any(ratio == Fraction(10) ** power for power in range(-12, 13))
