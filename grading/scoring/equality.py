"""When two answers are the same answer.

Equal answers share one mark unread, so wherever a difference might carry meaning it is kept.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache, wraps

from .spelling import spelling_of, without_case
from .stop_words import FUNCTION_WORDS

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
_CODE = re.compile(r"[=<>{}\[\]_]|\w\(|[;:,]$")
SHORTEST_DICTATION = 3  # words
_ENDINGS = frozenset(".!?。؟।")

# Symbols of units whose mixed case is their meaning: mW is not MW, and Mb is not MB.
_UNIT = re.compile(
    r"(?=[mnpKMGT])(?<![^\W\d])"
    r"([mnp][AFJMNSTVWΩ]|m(?:Hz|Pa|eV|Wh|Ah)|[KMGT]b(?:ps)?|(?:(?<=\d)|(?<=\d ))M[gm])(?![^\W\d])"
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]{1,2}\b)?")
_ELIDED = re.compile(r"\w'\w")
_SMALL_WORDS = frozenset({"no", "not", "non"}.union(*FUNCTION_WORDS.values()))


def _remembered(key_of: Callable[[str, bool], str]) -> Callable[..., str]:
    """Every refresh asks for the keys of the same texts. Long ones would fill the memory."""
    cached = lru_cache(maxsize=1 << 15)(key_of)

    @wraps(key_of)
    def key(text: str, case_sensitive: bool = False) -> str:
        return (cached if len(text) <= 1000 else key_of)(text, case_sensitive)

    return key


@_remembered
def equality_key(text: str, case_sensitive: bool = False) -> str:
    """The same string for answers that differ only in spaces, the case of ordinary words or a last full stop.

    Only a blank gives "".
    """
    text = spelling_of(text)
    if not case_sensitive:
        text = _unquoted(text)
    text = " ".join(_SENTENCE_PUNCTUATION.sub(_kept_punctuation, text).split()) or text
    text = text.replace(" ,", ",")
    if case_sensitive:
        return text
    parts = _UNIT.split(text) if any(map(str.isdigit, text)) else [text]
    parts[::2] = map(_folded, parts[::2])
    return "".join(parts)


@_remembered
def wording_key(text: str, case_sensitive: bool = False) -> str:
    """Looser than equality: the words alone, with no case or sentence punctuation. The models read this."""
    text = spelling_of(text)
    text = " ".join(_SENTENCE_PUNCTUATION.sub(" ", text).split()) or text
    if case_sensitive:
        return text
    if _unquoted(text) != text:
        return wording_key(text[1:-1])
    parts = _UNIT.split(text)
    parts[::2] = map(without_case, parts[::2])
    return "".join(parts)


def is_retyped(key: str, other: str, cased: Collection[str]) -> bool:
    """Whether two equality keys of one wording differ only as careless typing does.

    That is punctuation left out of one, and a symbol typed without its capitals, unless it is in `cased`.
    """
    if is_code(key) or is_code(other):
        return False
    ours_has_more = set()
    for ours, theirs in zip(key.split(), other.split(), strict=False):
        word, other_word = ours.rstrip(".,;:!?"), theirs.rstrip(".,;:!?")
        plain = word.lower()
        is_lowered = {word, other_word} == {plain, word.upper()} and not (
            plain in cased or _is_doubled(plain)
        )
        if word != other_word and plain not in _SMALL_WORDS and not is_lowered:
            return False
        if len(ours) - len(word) != len(theirs) - len(other_word):
            ours_has_more.add(len(ours) > len(theirs))
    return len(ours_has_more) < 2  # or else a comma has moved


def words_in_two_cases(text: str) -> set[str]:
    counts = Counter(word.lower() for word in set(_WORD.findall(text)))
    return {word for word, count in counts.items() if count > 1}


def is_code(text: str) -> bool:
    return bool(_CODE.search(text))


def is_dictated(wording: str, question_wording: str) -> bool:
    """Where the question gives the very words, their capitals and punctuation are what it asks for."""
    return len(wording.split()) >= SHORTEST_DICTATION and wording.casefold() in question_wording.casefold()


def _is_symbol(word: str) -> bool:
    """Whether its case may be its meaning, as in Co, CM7, NaCl and AABB."""
    if len(word) <= 2 or not word.replace("'", "").isalpha():
        return True
    is_mixed = not word.isupper() and word[1:] != word[1:].lower()
    return is_mixed or _is_doubled(word.lower())


def _is_doubled(word: str) -> bool:
    return word[::2] == word[1::2]


def _unquoted(text: str) -> str:
    is_quoted = text.count('"') == 2 and text[0] == text[-1] == '"' and any(map(str.isalpha, text))
    return text[1:-1].strip() if is_quoted else text


def _kept_punctuation(match: re.Match[str]) -> str:
    is_last = match.end() == len(match.string) and match[0][0] in _ENDINGS
    return "" if is_last else f"{match[0]} "


def _folded(text: str) -> str:
    def fold(match: re.Match[str]) -> str:
        word, start = match[0], match.start()
        opens_sentence = start == 0 or text[start - 2 : start] in (". ", "! ", "? ")
        is_small = word.istitle() and word.lower() in _SMALL_WORDS and len(word) < len(text)
        is_elided = _ELIDED.match(text, start)
        if word.islower() or not _is_symbol(word) or (opens_sentence and (is_small or is_elided)):
            return without_case(word)
        return word

    return text.casefold() if text.islower() else _WORD.sub(fold, text)
