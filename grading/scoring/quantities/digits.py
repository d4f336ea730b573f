"""Digits with their decimal and thousands separators, to a value and back."""

import re
from decimal import Context
from fractions import Fraction
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol

# In threes; or in twos and a last three, as in India.
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
MOST_DIGITS = 60


@lru_cache(maxsize=64)
def locale_of(language: str) -> Locale | None:
    try:
        return None if language == "und" else Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return None


def separators(language: str) -> tuple[str, str]:
    """The language's decimal separator and its thousands separator, or empty texts if it is unknown."""
    locale = locale_of(language)
    return (get_decimal_symbol(locale), get_group_symbol(locale)) if locale else ("", "")


def read_digits(digits: str, language: str) -> tuple[list[Fraction], bool]:
    """Each value that they may have, the language's own first, and whether the language leaves it open."""
    if _EITHER_WAY.fullmatch(digits):
        large = Fraction(digits[:-4] + digits[-3:])
        decimal, thousands = separators(language)
        if digits[-4] == thousands:
            return [large, large / 1000], False
        return [large / 1000, large], digits[-4] != decimal
    if _GROUPED.fullmatch(digits):
        return [Fraction(re.sub(r"\D", "", digits))], False
    parts = re.fullmatch(r"(.*?)(?:([.,])(\d+(?: \d+)*))?", digits)
    assert parts
    whole, separator, decimals = parts.groups("")
    is_grouped = _GROUPED.fullmatch(whole) and separator not in whole
    if (whole and not whole.isdigit() and not is_grouped) or not re.fullmatch(r"(?:\d{3} )*\d*", decimals):
        return [], False
    return [Fraction(re.sub(r"[^\d/]", "", whole + decimals)) / 10 ** len(decimals.replace(" ", ""))], False


def write_number(value: Fraction, language: str) -> str:
    """With no thousands separator, and so that it reads back as the same value in that language."""
    context = Context(prec=MOST_DIGITS)
    decimal = context.divide(value.numerator, value.denominator).normalize(context)
    if Fraction(decimal) != value and len(str(value)) <= MOST_DIGITS:
        return str(value)
    text = f"{decimal:f}" if -10 < decimal.adjusted() < 21 else f"{decimal:e}".replace("+", "")
    separator, _ = separators(language)
    if not separator:
        return re.sub(r"(?<![\d.])([1-9]\d{0,2}\.\d{3})(?!\d)", r"\g<1>0", text)  # 1.234 may be 1234
    return text.replace(".", separator)
