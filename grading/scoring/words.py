"""Text as tokens, and tokens as the lemmas that carry its meaning.

English, French and Indonesian get lemmas and stop words. Other languages keep every word, and
scripts written without spaces are read as single ideographs or overlapping pairs of letters.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from .stop_words import CONTRASTS, FUNCTION_WORDS, NEGATIONS

LONGEST_WORD = 40  # characters; the rest of a longer run is ignored, which bounds every comparison

Cleaning = Callable[[str, str], tuple[str, ...]]  # `words` or `paper_words`
Parsed = TypeVar("Parsed")

# \w leaves out combining marks, and with them the vowels of Indic scripts.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
_IDEOGRAPHS = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff"  # Thai, Lao, Burmese, Khmer, kana
_LETTER = rf"[^\W\d_{_IDEOGRAPHS}{_UNSPACED}]"
_WORD = rf"{_LETTER}++(?:[\d{_MARKS}]++{_LETTER}*+)*+"  # possessive, or a tag left open would backtrack
_TOKEN = re.compile(
    rf"""
      ({_WORD} (?: (?<=[nN])['’][tT]\b )? | [{_IDEOGRAPHS}])
    | </? ({_WORD}) /?>                                      # a tag is its name
    | ((?: (?<![\w)])[-−] )? \d+ (?:[.,]\d+)*)
    | (?=([{_UNSPACED}]{{2}} | (?<![{_UNSPACED}])[{_UNSPACED}])) .
    | (?<={_LETTER}) [-/] (?={_LETTER}{{2}})                 # joins words, and is no operator
    | ([!<>=+*/-]= | && | \|\| | \+\+ | -- | -> | :: | << | >> | [^\w\s.,;:!?'"()\[\]{{}}`\ufe0f{_MARKS}])
    """,
    re.VERBOSE,
)
_OPERATORS = frozenset("-*/%&#@\\")  # which Unicode files under punctuation
_ENGLISH_NOT = re.compile(r".+n't|cannot|(?:do|does|did|is|are|was|were|has|have|ca|wo|[cw]ould|should)nt")
# These letters are stop words only at an apostrophe. Elsewhere they are units and variables.
_CLITICS = {
    "en": re.compile(r"(?<=\w)['’](?:[sdm]|ll|re|ve)\b", re.IGNORECASE),
    "fr": re.compile(r"\b(?:[cdjlmnst]|\w{0,4}qu)['’]|-t-", re.IGNORECASE),
}


class Token(NamedTuple):
    text: str
    start: int
    end: int


def cached_by_piece(parse: Callable[[str, str], Parsed]) -> Callable[[str, str], Parsed]:
    """Remembers many short pieces but few long ones, such as a whole text that has no spaces."""
    short, long = lru_cache(maxsize=1 << 15)(parse), lru_cache(maxsize=64)(parse)
    return lambda piece, language: (short if len(piece) <= LONGEST_WORD else long)(piece, language)


def tokens(text: str) -> list[Token]:
    """Every word, number, operator and symbol, with its case folded, and where it stands in the text."""
    found = ((match, match.lastindex) for match in _TOKEN.finditer(text))
    return [Token(word, *match.span(part)) for match, part in found if part and (word := _fold(match[part]))]


@lru_cache(maxsize=1 << 16)
def lemma(word: str, language: str) -> str:
    """The dictionary form of a token."""
    if language == "en" and _ENGLISH_NOT.fullmatch(word):
        return "not"
    if language not in FUNCTION_WORDS or len(word) == 1 or not word.isalpha() or word in NEGATIONS[language]:
        return word
    import simplemma

    found = simplemma.lemmatize(word, language).casefold()
    # French is often typed without its accents.
    return re.sub(f"[{_MARKS}]", "", unicodedata.normalize("NFD", found)) if language == "fr" else found


def words(text: str, language: str) -> tuple[str, ...]:
    """The lemmas that carry a text's meaning, with its numbers, operators and negations."""
    found = [word for piece in text.split() for word, _, _ in _content(piece, language)]
    return tuple(found or [token.text for token in tokens(text)])  # "A" can be the whole answer


def located_words(text: str, language: str) -> list[Token]:
    """`words`, each with its place in the text."""
    return [
        Token(word, piece.start() + start, piece.start() + end)
        for piece in re.finditer(r"\S+", text)
        for word, start, end in _content(piece[0], language)
    ] or tokens(text)


def paper_words(text: str, language: str) -> tuple[str, ...]:
    """The STS paper's cleaning: no digits, no symbols and no stop words, negations among them."""
    stop_words = {*CONTRASTS.get(language, ()), *NEGATIONS.get(language, ())}
    return tuple(
        word
        for piece in re.sub(r"\d", " ", text).split()
        for word, start, end in _content(piece, language)
        if word[0].isalpha() and word not in stop_words and _fold(piece[start:end]) not in stop_words
    )


@cached_by_piece
def _content(piece: str, language: str) -> tuple[Token, ...]:
    """The lemmas in what stands between two spaces. A class repeats few such pieces many times."""
    stop_words = FUNCTION_WORDS.get(language, ())
    if language in _CLITICS:
        piece = _CLITICS[language].sub(lambda match: " " * len(match[0]), piece)
    kept = [token for token in tokens(piece) if token.text not in stop_words]
    return tuple(Token(lemma(word, language), start, end) for word, start, end in kept)


@lru_cache(maxsize=1 << 16)
def _fold(token: str) -> str:
    """A token's plain spelling, or "" for punctuation and control characters."""
    if unicodedata.category(token[0])[0] in "PC" and len(token) == 1 and token not in _OPERATORS:
        return ""
    plain = unicodedata.normalize("NFKC", token[:LONGEST_WORD]).casefold()
    return plain.replace("’", "'").replace("−", "-").strip()[:LONGEST_WORD]
