"""From one unit to another. No typed text reaches pint's parser, which would evaluate it."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from babel.units import format_unit

from grading.scoring.quantities.digits import locale_of

MOST_FACTORS = 5
_FACTOR = re.compile(r"(/)? ?([^\W\d]+|°[CF]?|%)(?:\^?(-?[1-4]))?[ *·.]?")
_DATA = re.compile(r"([kKMGT]?)(b|B|o|bps|Bps)")  # pint has "Mb" for a megabarn, and no "KB"
_DATA_NAMES = {"b": "bit", "B": "byte", "o": "byte", "bps": "bps", "Bps": "bytes_a_second"}
_DATA_PREFIXES = {"": "", "K": "kilo", "M": "mega", "G": "giga", "T": "tera"}
_TEMPERATURE = re.compile(r"(?:[°º]|deg(?:r\w+)?|derajat)? ?(c|f|celsius|centigrade|fahrenheit)", re.I)


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    registry.define("bytes_a_second = byte / second")
    return registry


def convert(value: Fraction, unit: str, wanted: str, language: str) -> Fraction | None:
    """None if either unit is unknown, or if they measure different things."""
    is_word = len(wanted) > 3 and wanted[1:].islower() and unit[1:].islower() and wanted.islower()
    if unit == wanted or (is_word and unit.casefold().removesuffix("s") == wanted.removesuffix("s")):
        return value
    import pint

    registry = _registry()
    for source in _meanings(unit, language):
        for target in _meanings(wanted, language):
            # Bits and angles have no dimension, so their roots are compared.
            if registry.get_root_units(source)[1] == registry.get_root_units(target)[1]:
                with suppress(pint.DimensionalityError):  # a difference of temperatures is no temperature
                    return Fraction(registry.convert(value, source, target))
    return None


def is_known_unit(unit: str, language: str) -> bool:
    return bool(_meanings(unit, language))


@lru_cache(maxsize=1024)
def _meanings(text: str, language: str) -> list[Any]:
    """There may be two: "C" is degrees or coulombs."""
    registry, meanings = _registry(), []
    if temperature := _TEMPERATURE.fullmatch(text):
        meanings.append(registry.degF if temperature[1][0] in "fF" else registry.degC)
    local = _local_names(language).get(text.casefold())
    if product := _product(local or text, "en" if local else language):
        meanings.append(product)
    return meanings


def _product(text: str, language: str) -> Any:
    """Units such as "kg m/s^2". All that follows a stroke divides."""
    text = re.sub(r" (?:per|par) | /", "/", text)
    text = re.sub(r"\bsquare (\w+)|(\w+) squared\b", r"\1\2^2", text)
    text = re.sub(r"\bcubic (\w+)|(\w+) cubed\b", r"\1\2^3", text)
    factors = list(_FACTOR.finditer(text))
    if len(factors) > MOST_FACTORS or "".join(factor[0] for factor in factors) != text:
        return None
    product, sign = _registry().dimensionless, 1
    for factor in factors:
        name = _name(factor[2], language)
        if not name:
            return None
        if len(factors) > 1 or factor[1] or factor[3]:
            name = re.sub("^(?=degree_[CF])", "delta_", name)
        sign = -1 if factor[1] else sign
        product *= _registry().Unit(name) ** (sign * int(factor[3] or 1))
    return product


def _name(word: str, language: str) -> str | None:
    import pint

    if data := _DATA.fullmatch(word):
        word = _DATA_PREFIXES[data[1].upper()] + _DATA_NAMES[data[2]]
    local = _local_names(language).get(word.casefold(), "").replace(" ", "_")
    # A name may have a capital, but the case of a symbol is its meaning.
    for spelling in (local, {"°": "degree", "%": "percent"}.get(word, word), word.lower() * (len(word) > 3)):
        try:
            name = spelling and _registry().get_name(spelling)
        except pint.PintError:
            continue
        if name and (_is_linear(name) or name in ("degree_Celsius", "degree_Fahrenheit")):
            return name
    return None


def _is_linear(name: str) -> bool:
    """Decibels and the like cannot be converted exactly, or multiplied."""
    return _registry().Quantity(1, name)._is_multiplicative


@lru_cache(maxsize=64)
def _local_names(language: str) -> dict[str, str]:
    """The English name of each unit, by its names in the language."""
    locale, names = locale_of(language), {}
    if not locale or locale.language == "en":
        return {}
    for unit in sorted(locale.unit_display_names, key=len, reverse=True):  # "day" outranks "day-person"
        for count in (1, 2, 5):
            name = " ".join(format_unit(count, unit, "long", locale=locale).replace(str(count), "").split())
            names[name.casefold()] = unit.partition("-")[2].replace("-", " ")
    return names
