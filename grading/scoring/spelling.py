"""A text as it looks to a reader, and where two such texts differ."""

import re
import unicodedata

from rapidfuzz.distance import Indel

Span = tuple[int, int]  # a start and an end

# Compatibility normalisation would do some of this, but it also makes "10²" equal "102".
_PLAIN_FORMS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "‘’ʼ´′"), "'"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‐‑–—−﹣"), "-"),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u061c\u2060\ufeff\ufe0f"), ""),  # invisible
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], ""),  # the direction of writing
    ord("…"): "...",
}
# Joiners are part of the spelling in Persian, Indic scripts and emoji, but not after these alphabets.
_IDLE_JOINERS = re.compile("(?<![^\0-\u052f])[\u200c\u200d]+")
_VOWEL_MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]")
_ACCENTS = re.compile("[\u0300-\u036f\u0653-\u0655]")
_PIECE = re.compile(r"[^\W_]+|\S")


def spelling_of(text: str) -> str:
    """The same string for texts that differ only in runs of spaces and in the forms of their characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _IDLE_JOINERS.sub("", text.translate(_PLAIN_FORMS)))
    return " ".join(text.split())


def without_case(text: str) -> str:
    return text.replace("İ", "i").casefold()


def without_vowel_marks(text: str) -> str:
    """Arabic and Hebrew are mostly written without them."""
    return _VOWEL_MARKS.sub("", text)


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", without_vowel_marks(text)).replace("ı", "i")
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters))


def differences(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """The words and signs of each text that the other lacks or spells another way."""
    ours, theirs = list(_PIECE.finditer(one)), list(_PIECE.finditer(other))
    edits = Indel.editops(*([spelling_of(piece[0]) for piece in text] for text in (ours, theirs)))
    return (
        [ours[edit.src_pos].span() for edit in edits if edit.tag == "delete"],
        [theirs[edit.dest_pos].span() for edit in edits if edit.tag == "insert"],
    )
