"""When two answers are the same answer.

Equal answers share one mark unread, so wherever a difference might carry meaning it is kept.
"""

import re
import unicodedata

# Compatibility normalisation would do some of this, but it also makes "10²" equal "102".
_PLAIN_FORMS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "‘’ʼ´"), "'"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‐‑–−"), "-"),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufe0f"), ""),  # invisible
    ord("…"): "...",
}

_SENTENCE_PUNCTUATION = re.compile(
    r"""
    (?=[.,;:!?]) (?:  # a quick test first
      (?<=[^\s.,;:!?]) (?: [.,;:?] | (?<![\d)]) (?<!\b[a-zA-Z]) ! ) [.!?]* (?=\s|$)  # but not 5! or n!
    | (?<=\s) (?: , (?=\s) | (?: \. | \.{3,} | [!?]+ ) $ )  # a lone ; or .. may be the answer
    | (?<=[^\W\d]) , (?=[^\W\d])
    | (?<=[\u3040-\u9fff]) [,;:!?]+ (?!=)  # scripts that put no space after it
    ) | [。、¿¡،؛؟।]
    """,
    re.VERBOSE,
)

# Symbols of units whose mixed case is their meaning: mW is not MW, and Mb is not MB.
_UNIT = re.compile(
    r"(?=[mnpKMGT])(?<![^\W\d])"
    r"([mnp][AFJMNSTVWΩ]|m(?:Hz|Pa|eV|Wh|Ah)|[KMGT]b(?:ps)?|(?:(?<=\d)|(?<=\d ))M[gm])(?![^\W\d])"
)


def equality_key(text: str, case_sensitive: bool = False) -> str:
    """The same string for answers that differ only in case, runs of spaces or a sentence's punctuation.

    Only a blank gives "".
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))
    text = " ".join(text.split())
    text = " ".join(_SENTENCE_PUNCTUATION.sub(" ", text).split()) or text
    if case_sensitive:
        return text
    if text.count('"') == 2 and text[0] == text[-1] == '"' and any(map(str.isalpha, text)):
        return equality_key(text[1:-1])
    parts = _UNIT.split(text)
    parts[::2] = map(str.casefold, parts[::2])
    return "".join(parts)
