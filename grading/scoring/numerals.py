"""The value of a number, in digits or in words."""

import re
from collections.abc import Sequence


def _values(counting: str, **others: float) -> dict[str, float]:
    listed = {word: float(value) for value, words in enumerate(counting.split()) for word in words.split("/")}
    return listed | others


def _tens(words: str) -> dict[str, float]:
    return {word: 10.0 * value for value, word in enumerate(words.split(), 2)}


NUMBER_WORDS = {
    "en": _values(
        """zero one two/twice three four five six seven eight nine ten eleven twelve/dozen thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen""",
        **_tens("twenty thirty forty fifty sixty seventy eighty ninety"),
        hundred=100, thousand=1e3, million=1e6, billion=1e9, half=0.5, quarter=0.25,
    ),
    "fr": _values(
        """zéro/zero un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze
        seize""",
        **_tens("vingt trente quarante cinquante soixante septante huitante nonante"),
        vingts=20, cent=100, cents=100, mille=1e3, million=1e6, millions=1e6, milliard=1e9, milliards=1e9,
        moitié=0.5, demi=0.5, quart=0.25,
    ),
    "id": _values(
        "nol satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas",
        belas=10, puluh=10, seratus=100, ratus=100, seribu=1e3, ribu=1e3, sejuta=1e6, juta=1e6, miliar=1e9,
        setengah=0.5, separuh=0.5, seperempat=0.25,
    ),
    "ar": _values(
        """صفر واحد/واحدة اثنان/اثنين ثلاث/ثلاثة أربع/أربعة/اربع/اربعة خمس/خمسة ست/ستة سبع/سبعة
        ثمان/ثماني/ثمانية تسع/تسعة عشر/عشرة"""
    ),
    "de": _values(
        """null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn
        sechzehn siebzehn achtzehn neunzehn zwanzig"""
    ),
    "es": _values("cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince"),
    "it": _values("zero uno due tre quattro cinque sei sette otto nove dieci undici dodici"),
    "nl": _values("nul één twee drie vier vijf zes zeven acht negen tien elf twaalf"),
    "pt": _values("zero um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze"),
    "ru": _values("ноль один/одна два/две три четыре пять шесть семь восемь девять десять"),
    "zh": _values("零 一 二/两/兩 三 四 五 六 七 八 九 十", 百=100, 千=1e3, 万=1e4, 萬=1e4),
}  # fmt: skip

# These are more often an article or a pronoun than a count.
ARTICLES = frozenset(["one", "un", "une", "satu", "uno", "um", "uma", "واحد", "واحدة", "один", "одна", "一"])


def digit_values(digits: str, language: str) -> list[float]:
    """One value for "1,000" or "9,8", and several for "1,2,3"."""
    grouping = "," if language == "en" else "."
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}})+(?:[^{grouping}\d]\d+)?", digits):
        digits = digits.replace(grouping, "")
    parts = re.split("[.,]", digits)
    return [float(".".join(parts))] if len(parts) <= 2 else [float(part) for part in parts]


def spoken_values(words: Sequence[tuple[str, float]]) -> list[float]:
    """The numbers in a run of words and their values: one for "twenty one", two for "two three"."""
    totals: list[list[float]] = []  # the parts of each number, largest first
    for word, value in words:
        parts = totals[-1] if totals else []
        if not parts:
            totals.append([value])
        elif word == "belas":
            parts[-1] += value
        elif value > parts[-1] and (value >= 100 or word in ("puluh", "十") or (parts[-1], value) == (4, 20)):
            smaller = [part for part in parts if part < value]
            parts[:] = [part for part in parts if part >= value] + [sum(smaller) * value]
        elif parts == [20] and 10 <= value < 20:  # a year: "twenty twelve"
            parts[:] = [2000, value]
        elif value < parts[-1] and parts[-1] % 10 == 0 and (value < 20 or parts[-1] >= 100):
            parts.append(value)
        elif len(parts) == 1 and 13 <= parts[0] <= 20 <= value < 100:  # a year: "nineteen forty"
            parts[:] = [parts[0] * 100, value]
        else:
            totals.append([value])
    return [sum(parts) for parts in totals]
