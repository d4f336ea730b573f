"""Formulas, code and tags, in a form that ignores spacing and the order of sums and products."""

import re
import unicodedata
from typing import NamedTuple

_SIGNS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->"}
)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_TIMES = re.compile(r"x(?:(?<=\dx)|(?<=\d x))(?= ?\d)")
_COEFFICIENT = re.compile(r"(\b\d{1,3}) (?=(?:[A-Z][a-z]?+\d*+)++\b)")  # in a reaction: "2 H2O"
_HINT = re.compile(r"[<>=+*/^&|%\d-]|\w[(\[]")
_BRACKETS = r"(?:\((?:[^()]|\([^()]{0,40}+\)){0,60}+\)|\[[^\]]{0,40}+\])"
_OPERAND = rf"(?:[A-Za-z0-9_\u0370-\u03ff]++(?:\.\d++)?|{_BRACKETS}){_BRACKETS}*+"
_OPERATOR = r"(?:[<>=!]=|&&|\|\||<<|>>|->|[-+*/^=<>%&|])"
_FORMULA = re.compile(rf"</?\w++ ?/?>|(?<![\w-])[-!]?{_OPERAND}(?: *+{_OPERATOR} *+-?{_OPERAND})*+")
# Prose in a formula's clothes: a word, joined words, a remark in brackets, a number, a date, "2nd" or "5kW".
_PROSE = re.compile(
    r"""
      [-!]? [^\W\d]+ (?:\(e?s\))?
    | -? \w+ (?:[-/][^\W\d]{3,} | -[^\W\d]{2})+
    | -? [^\W\d]{3,} (?:\ *[-/]\ *\w+)+
    | -? \w* \( (?: [^-+*/^=<>]* [^\W\d]{4} [^-+*/^=<>]* ) \) | \(\w*\)
    | [^\W\d]{3,} \ *[^\w\s(]+\ * [^\W\d]{3,}
    | [-\d./\ ]+
    | [\d.]+ (?:[^\W\d]{2,}|[gmshlVWAJNK])
    """,
    re.VERBOSE,
)


class Formula(NamedTuple):
    text: str
    sides: frozenset[str]  # of an equation; anything else has one

    @property
    def is_tag(self) -> bool:
        return self.text[0] == "<"


def plain_signs(text: str) -> str:
    """One spelling for each operator and power, which is what `formulas` reads."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text)).translate(_SIGNS)
    if "->" in text:
        text = _COEFFICIENT.sub(r"\1", text)
    return _TIMES.sub("*", text.replace("**", "^"))


def formulas(text: str) -> list[Formula]:
    found = _FORMULA.findall(text) if _HINT.search(text) else []
    return [formula(each) for each in found if not each.isalpha() and not _PROSE.fullmatch(each)]


def formula(text: str) -> Formula:
    compact = "".join(text.casefold().split())
    if greater := re.fullmatch(r"([^<>=]*[^<>=-])>(=?)([^<>=]+)", compact):
        compact = f"{greater[3]}<{greater[2]}{greater[1]}"
    if comparison := re.fullmatch(r"([^<>=!&|]+)([=!]=)([^<>=!&|]+)", compact):
        compact = comparison[2].join(sorted(comparison.group(1, 3)))
    return Formula(compact, frozenset(map(_ordered, re.split(r"(?<![<>=!])=(?!=)", compact))))


def _ordered(side: str) -> str:
    if "->" in side and "+" in side:  # a reaction, whose two sides may not change places
        return "->".join(map(_ordered, side.split("->")))
    if not re.fullmatch(r"[\w.+*^]+", side):
        return side.replace("*", "")
    return "+".join(sorted("".join(sorted(_factors(product))) for product in side.split("+")))


def _factors(product: str) -> list[str]:
    """Letters side by side are multiplied, and each keeps its power or its count of atoms."""
    return re.findall(r"(?:[\d.]+|[^\W\d]\d*)(?:\^\w+)?", product)
