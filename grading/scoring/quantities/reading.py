"""A text that is one number, with or without a unit. Nothing in it is evaluated, and its size is bounded."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from grading.scoring.quantities import spoken
from grading.scoring.quantities.digits import read_digits
from grading.scoring.quantities.units import convert
from grading.scoring.spelling import spelling_of

LONGEST = 100  # characters
PI = Fraction(str(math.pi))

_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SIGNS = str.maketrans("٫٬٪⁄÷\u2212", ".'%//-")
_DIGITS = r"(?:\d+(?:[ ,.']\d+)*|[.,]\d+)"
_EXPONENT = r"[({]?(?P<exponent>[-+]?\d{1,3})[)}]?(?![.,]?\d)"
_MIXED = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)(?![.,]?\d)")
_POWER = re.compile(rf"(?P<base>\d{{1,2}}) ?(?:\^|\*\*) ?{_EXPONENT}")
_DECIMAL = re.compile(rf"(?P<digits>{_DIGITS})(?:(?:[eE]| ?[x×*·X] ?10 ?(?:\^|\*\*) ?){_EXPONENT})?")
_TIMES_PI = re.compile(r" ?[*×·]? ?(?:π|pi\b)(?: ?/ ?([1-9]\d*))?")
_CURRENCY = re.compile(r"(-?)([$€£¥₹]|Rp)\.? ?(.+)")
_UNIT_WORD = r"(?:[^\W\d_]|[°%$€£¥₹])+(?:\^?-?[1-4])?"
_UNIT = re.compile(rf"/?{_UNIT_WORD}(?:(?: ?[/*·] ?|[ .]){_UNIT_WORD}){{0,4}}")
_TWO_PARTS = re.compile(r"([^\W\d]+) ?(?:and |et )?(\d{1,3})(?: ?([^\W\d]+))?")


class Quantity(NamedTuple):
    values: list[Fraction]  # the usual reading, then any other: "1,500" may be 1500 or 1.5
    unit: str = ""
    is_ambiguous: bool = False  # the language prefers neither reading
    step: Fraction = Fraction(0)  # of the last digit, if the number may have been rounded


def read_quantity(text: str, language: str) -> Quantity | None:
    if len(text) > 10 * LONGEST or len(text := _plain(text, language)) > LONGEST:
        return None
    if money := _CURRENCY.fullmatch(text):
        text = f"{money[1]}{money[3]} {money[2]}"
    if re.fullmatch(r"[\d.,]+[-+]", text):  # as the charge of an ion is written
        text = text[-1] + text[:-1]
    sign = re.match(rf"(?:(-|(?i:{spoken.MINUS.get(language, '-')}) )|\+)? ?", text)
    assert sign
    quantity = _unsigned(text[sign.end() :], language)
    if quantity and sign[1]:
        return quantity._replace(values=[-value for value in quantity.values])
    return quantity


def is_unit(text: str) -> bool:
    return len(text) <= LONGEST // 2 and bool(_UNIT.fullmatch(_plain(text, "und")))


def values_in(quantity: Quantity, unit: str, language: str) -> list[Fraction]:
    """Each reading in that unit, the usual one first. None are given where the units do not fit."""
    unit, values = _plain(unit, language), quantity.values
    if (quantity.unit, unit) == ("%", ""):
        return [value / 100 for value in values] + values
    if (quantity.unit, unit) == ("", "%"):
        return values + [value * 100 for value in values]
    if not quantity.unit:
        return values
    converted = [convert(value, quantity.unit, unit, language) for value in values] if unit else []
    return [value for value in converted if value is not None]


def _plain(text: str, language: str) -> str:
    text = spelling_of(text)
    if not text.isascii():
        text = _SUPERSCRIPTS.sub(lambda found: "^" + unicodedata.normalize("NFKC", found[0]), text)
        text = _VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
        text = re.sub(r"\d", lambda found: str(int(found[0])), text).translate(_SIGNS)
        text = unicodedata.normalize("NFKC", text.replace("º", "°"))
    if language in spoken.PERCENT:
        text = re.sub(rf"\b(?:{spoken.PERCENT[language]})\b", "%", text, flags=re.I)
    return " ".join(text.removeprefix("=").removesuffix(".").split())


def _unsigned(text: str, language: str) -> Quantity | None:
    found = _in_digits(text, language) or _in_words(text, language)
    if not found:
        return None
    number, rest = found
    if times_pi := _TIMES_PI.match(rest):
        number, rest = (
            _times(number, PI / int(times_pi[1] or 1))._replace(step=Fraction(0)),
            rest[times_pi.end() :],
        )
    word, _, after = rest.strip().partition(" ")
    if scale := spoken.scale_of(word, language):
        number, rest = _times(number, scale), after
    return _with_unit(number, rest.strip(), language)


def _in_digits(text: str, language: str) -> tuple[Quantity, str] | None:
    """The number that a text starts with, and the rest of the text."""
    if mixed := _MIXED.match(text):
        whole, above, below = (int(each) for each in mixed.groups("0"))
        if not below or (mixed[1] and (above >= below or mixed[2][0] == "0")):
            return None
        return Quantity([whole + Fraction(above, below)]), text[mixed.end() :]
    if power := _POWER.match(text):
        base, exponent = int(power["base"]), int(power["exponent"])
        return (Quantity([Fraction(base) ** exponent]), text[power.end() :]) if base else None
    if _TIMES_PI.match(text):
        return Quantity([Fraction(1)]), text
    decimal = _DECIMAL.match(text)
    values, is_ambiguous = read_digits(decimal["digits"], language) if decimal else ([], False)
    if not decimal or not values:
        return None
    written = int(re.sub(r"\D", "", decimal["digits"]))
    step = values[0] / written if written else Fraction(0)
    if step == 1 and not decimal["exponent"]:
        step = Fraction(0)
    number = Quantity(values, "", is_ambiguous, step)
    return _times(number, Fraction(10) ** int(decimal["exponent"] or 0)), text[decimal.end() :]


def _in_words(text: str, language: str) -> tuple[Quantity, str] | None:
    words = text.split()
    for count in range(len(words), 0, -1):
        said, rest = " ".join(words[:count]), " ".join(words[count:])
        value = spoken.spoken_number(said, language)
        if value is not None and (rest or said.casefold() not in ("a", "an")):
            return Quantity([value]), re.sub(r"^(?:of )?an? ", "", rest)  # "half an hour"
    return None


def _with_unit(number: Quantity, text: str, language: str) -> Quantity | None:
    if not text:
        return number
    unit, _, more = text.partition(f" {spoken.AND.get(language, '+')} ")
    part = spoken.spoken_number(more, language)
    if part and part < 1 and _UNIT.fullmatch(unit):  # "two hours and a half"
        return Quantity([number.values[0] + part], unit)
    if _UNIT.fullmatch(text):
        has_number = any(
            spoken.spoken_number(word, language) is not None for word in text.split() if word[1:]
        )
        return None if has_number else number._replace(unit=text)
    if two := _TWO_PARTS.fullmatch(text):  # "5 ft 11 in"; after hours, minutes need no name
        is_hours = convert(Fraction(1), two[1], "h", language) == 1 and len(two[2]) == 2
        smaller = two[3] or ("min" if is_hours else None)
        size = smaller and convert(Fraction(1), two[1], smaller, language)
        if smaller and size and int(two[2]) < size:
            return Quantity([number.values[0] * size + int(two[2])], smaller)
    return None


def _times(number: Quantity, factor: Fraction | int) -> Quantity:
    return number._replace(values=[value * factor for value in number.values], step=number.step * factor)
