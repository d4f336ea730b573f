"""A value with a tolerance, and perhaps a unit."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from grading.scoring.keys.key import (
    NO_CREDIT,
    TO_A_PERSON,
    Checked,
    InvalidKey,
    Key,
    KeyResult,
    check_full_marks,
    check_rows,
    gettext_noop,
)
from grading.scoring.quantities import is_unit, read_quantity, values_in, write_number
from grading.scoring.spelling import spelling_of

# π has no exact fraction, so "π/2 rad" is a hair away from 90°.
CONVERSION_ERROR = Fraction(1, 10**14)


@dataclass(frozen=True)
class Value(Checked):
    """Its numbers are texts, so that they stay exact: "7.4", "1/3" or "6.02e23", with a decimal point."""

    value: str
    tolerance: str = "0"  # either way, in the key's unit; or a share of the value, such as "2%"
    credit: float = 1

    def bounds(self) -> tuple[Fraction, Fraction]:
        value, tolerance = _number(self.value, "en"), _number(self.tolerance.removesuffix("%"), "en")
        if tolerance < 0:
            raise InvalidKey(gettext_noop("The tolerance cannot be below zero."))
        if self.tolerance.endswith("%"):
            tolerance *= abs(value) / 100
        return value - tolerance, value + tolerance


@dataclass(frozen=True)
class NumberKey(Key):
    kind = "number"

    values: list[Value]
    unit: str = ""
    credit_without_unit: float = 1  # the share of its credit that a bare number keeps

    def __post_init__(self) -> None:
        super().__post_init__()
        credits = [each.credit for each in self.values]
        check_rows([each.value.strip() for each in self.values], credits)
        check_full_marks(credits)
        for row, each in enumerate(self.values):
            try:
                each.bounds()
            except InvalidKey as error:
                raise InvalidKey(error.template, row, **error.params) from None
        if self.unit and not is_unit(self.unit):
            raise InvalidKey(gettext_noop("“%(text)s” cannot be read as a unit."), text=self.unit[:100])
        if not 0 <= self.credit_without_unit <= 1:
            raise InvalidKey(gettext_noop("The credit must be from %(least)s to 100 percent."), least=0)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls([Value(**each) for each in fields.pop("values")], **fields)

    def score(self, text: str, language: str = "en") -> KeyResult:
        """The first row that holds the value decides. If another reading would earn more, a person does."""
        if not spelling_of(text):
            return NO_CREDIT
        quantity = read_quantity(text, language)
        readings = quantity and values_in(quantity, self.unit, language)
        if not quantity or not readings:
            return TO_A_PERSON
        share = self.credit_without_unit if self.unit and not quantity.unit else 1
        error = CONVERSION_ERROR if quantity.unit not in ("", self.unit) else Fraction(0)
        first, *others = [self._result(value, share, error * abs(value)) for value in readings]
        for other in others:
            if other.credit != first.credit and (quantity.is_ambiguous or _earns_more(other, first)):
                return TO_A_PERSON
        return first

    def check_order(self) -> None:
        """For the editor: the first row that fits counts, so a wide row must not hide a better one."""
        bounds = [each.bounds() for each in self.values]
        for row, (low, high) in enumerate(bounds):
            for above, (least, most) in zip(self.values[:row], bounds, strict=False):
                if least <= low and high <= most and above.credit < self.values[row].credit:
                    template = gettext_noop("A row above gives this value less credit. Swap the two rows.")
                    raise InvalidKey(template, row)

    def _result(self, value: Fraction, share: float, slack: Fraction) -> KeyResult:
        for row, each in enumerate(self.values):
            low, high = each.bounds()
            if low - slack <= value <= high + slack:
                return KeyResult(round(float(each.credit * share), 6), row)
        return NO_CREDIT


def _earns_more(one: KeyResult, other: KeyResult) -> bool:
    return (one.credit or 0) > (other.credit or 0)


def read_as(text: str, language: str) -> list[str]:
    """How a student's entry is read: one text, two if it is ambiguous, or none. It takes no key to leak."""
    quantity = read_quantity(text, language)
    if not quantity:
        return []
    values = quantity.values if quantity.is_ambiguous else quantity.values[:1]
    return [f"{write_number(value, language)} {quantity.unit}".strip() for value in values]


def stored_number(text: str, language: str) -> str:
    """What an instructor typed for a value or a tolerance, as a `Value` holds it."""
    text = spelling_of(text)
    number = _number(text.removesuffix("%"), language)
    return write_number(number, "en") + "%" * text.endswith("%")


def typed_value(value: str, tolerance: str, credit: float, language: str) -> Value:
    """A row of the editor. A unit is refused, even %: beside the unit %, "25%" would stand for 0.25%."""
    tolerance = re.sub(r"^(?:±|\+/?-)", "", spelling_of(tolerance)) or "0"
    for text in (value, tolerance.removesuffix("%")):
        if (quantity := read_quantity(text, language)) and quantity.unit:
            template = gettext_noop("Type only the number here. Type “%(unit)s” under Unit.")
            raise InvalidKey(template, unit=quantity.unit)
    return Value(stored_number(value, language), stored_number(tolerance, language), credit)


def shown_number(stored: str, language: str) -> str:
    """The reverse of `stored_number`."""
    return write_number(_number(stored.removesuffix("%"), "en"), language) + "%" * stored.endswith("%")


def _number(text: str, language: str) -> Fraction:
    quantity = read_quantity(text, language)
    if not quantity or quantity.unit not in ("", "%"):
        raise InvalidKey(gettext_noop("“%(text)s” cannot be read as a number."), text=text[:100])
    if quantity.is_ambiguous:
        one, other = read_as(text, language)
        raise InvalidKey(gettext_noop("Write %(one)s or %(other)s."), one=one, other=other)
    return quantity.values[0] / (100 if quantity.unit else 1)
