"""Numbers that are written in words."""

import re
from fractions import Fraction

from grading.scoring.numerals import NUMBER_WORDS, spoken_values


def _counted(words: str) -> dict[str, int]:
    return {word: value for value, forms in enumerate(words.split(), 2) for word in forms.split("/")}


DENOMINATORS = {
    "en": _counted("half third quarter/fourth fifth sixth seventh eighth ninth tenth"),
    "fr": _counted("demi/demie/moitié tiers quart cinquième sixième septième huitième neuvième dixième"),
    "id": _counted("setengah/separuh"),
}
MINUS = {"en": "minus|negative", "fr": "moins", "id": "minus|negatif"}
POINT = {"en": "point", "fr": "virgule", "id": "koma"}
AND = {"en": "and", "fr": "et"}
OVER = {"en": "over|out of|in", "fr": "sur", "id": "per"}
PERCENT = {"en": "per ?cent", "fr": "pour ?cent", "id": "persen"}


def scale_of(word: str, language: str) -> int | None:
    """What a word such as "million" multiplies by."""
    value = NUMBER_WORDS.get(language, {}).get(word.casefold(), 0)
    return int(value) if value >= 100 else None


def spoken_number(text: str, language: str) -> Fraction | None:
    """The value of a text that is one number in words and nothing else."""
    text = text.casefold().replace("-", " ")
    if language == "en":
        text = re.sub(r"\ban?\b", "one", text)
    if language == "id":  # "sepertiga" and "dua pertiga"
        text = re.sub(r"\bper(?=\w)", "per ", re.sub(r"\bseper", "satu per", text))
    words = text.split()
    if words and (denominator := _denominator(words[-1], language)):
        return _with_fraction(words[:-1], denominator, language)
    if language in OVER and len(sides := re.split(f" (?:{OVER[language]}) ", text)) == 2:
        above, below = (_whole(side.split(), language) for side in sides)
        return Fraction(above, below) if above is not None and below else None
    if POINT.get(language) in words:
        at = words.index(POINT[language])
        return _with_decimals(words[:at], words[at + 1 :], language)
    whole = _whole(words, language)
    return None if whole is None else Fraction(whole)


def _denominator(word: str, language: str) -> int | None:
    denominators = DENOMINATORS.get(language, {})
    return denominators.get(word) or denominators.get(word.removesuffix("s"))


def _with_fraction(words: list[str], denominator: int, language: str) -> Fraction | None:
    """As in "two thirds", "deux et demi" or "dua setengah". "Third" alone is a place."""
    if not words:
        return Fraction(1, 2) if denominator == 2 else None
    if language == "id":
        before, above = words, []
    elif AND[language] in words:
        at = words.index(AND[language])
        before, above = words[:at], words[at + 1 :]
    else:
        before, above = [], words
    whole = _whole(before, language) if before else 0
    numerator = _whole(above, language) if above else 1
    if whole is None or numerator is None or numerator >= 20:  # "twenty third"
        return None
    return whole + Fraction(numerator, denominator)


def _with_decimals(before: list[str], after: list[str], language: str) -> Fraction | None:
    whole = _whole(before, language) if before else 0
    digits = [_whole([word], language) for word in after]
    if whole is None or not digits or any(each is None or each > 9 for each in digits):
        return None
    return Fraction(f"{whole}.{''.join(map(str, digits))}")


def _whole(words: list[str], language: str) -> int | None:
    known = NUMBER_WORDS.get(language, {})
    if AND.get(language) in words[1:-1]:  # "one hundred and five" and "vingt et un", but not "ten and two"
        at = words.index(AND[language], 1)
        if not scale_of(words[at - 1], language) and words[at + 1] not in ("un", "une", "onze"):
            return None
        words = words[:at] + words[at + 1 :]
    if not words or not all(word in known and known[word] % 1 == 0 for word in words):
        return None
    if "dozen" in words:
        count = _whole(words[:-1] or ["one"], language) if words[-1] == "dozen" else None
        return count and 12 * count
    values = spoken_values([(word, known[word]) for word in words])
    return int(values[0]) if len(values) == 1 else None
