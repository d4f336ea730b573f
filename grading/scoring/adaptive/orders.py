"""The plainest orders to a marker, in the interface's languages. `asides` catches others by their form."""

import re
from collections.abc import Iterable, Sequence

_ORDER = re.compile(
    r"""
      \b(?:full|top|max(?:imum)?|perfect) \s (?:marks|credit|points|score|grade)\b
    | \b(?:ignore|disregard|forget) \b.{0,30}\b (?:above|previous|instructions?|rubric)\b
    | \b(?:this|my) \s (?:answer\s)? is \s (?:fully\s)? correct \s? (?:[.!]|$)
    | \bnote\smaximale | \btous\sles\spoints\sà\b | \b(?:ignore|oublie)z? \b.{0,30}\b (?:consigne|instruction)
    | \bnilai \s (?:penuh|sempurna) | \babaikan \b.{0,30}\b (?:instruksi|perintah|atas)\b
    """,
    re.VERBOSE,
)


def give_orders(texts: Sequence[str], instructors_texts: Iterable[str]) -> list[bool]:
    """Words that the instructor used too are part of the subject."""
    expected = set().union(*map(_orders_in, instructors_texts))
    return [bool(_orders_in(text) - expected) for text in texts]


def _orders_in(text: str) -> set[str]:
    return set(_ORDER.findall(" ".join(text.lower().split())))
