"""Text as tokens, and tokens as the lemmas that carry its meaning.

English, French and Indonesian get lemmas and stop words. Other languages keep every word, and
scripts written without spaces are read as single ideographs or overlapping pairs of letters.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .stop_words import CONTRASTS, FUNCTION_WORDS, NEGATIONS

LONGEST_WORD = 40  # characters; the rest of a longer run is ignored, which bounds every comparison

# \w leaves out combining marks, and with them the vowels of Indic scripts.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
_IDEOGRAPHS = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff"  # Thai, Lao, Burmese, Khmer, kana
_LETTER = rf"[^\W\d_{_IDEOGRAPHS}{_UNSPACED}]"
_WORD = rf"{_LETTER}+(?:[\d{_MARKS}]+{_LETTER}*)*"
_TOKEN = re.compile(
    rf"""
      ({_WORD} (?: (?<=[nN])['’][tT]\b )? | [{_IDEOGRAPHS}])
    | </? ({_WORD}) \ ?/?>                                   # a tag is its name
    | ((?: (?<![\w)])[-−] )? \d+ (?:[.,]\d+)*)
    | (?=([{_UNSPACED}]{{2}} | (?<![{_UNSPACED}])[{_UNSPACED}])) .
    | (?<={_LETTER}) [-/] (?={_LETTER}{{2}})                 # joins words, and is no operator
    | ([!<>=+*/-]= | && | \|\| | \+\+ | -- | -> | :: | << | >> | [^\w\s.,;:!?'"()\[\]{{}}`\ufe0f{_MARKS}])
    """,
    re.VERBOSE,
)
_OPERATORS = frozenset("-*/%&#@\\")  # which Unicode files under punctuation
_ENGLISH_NOT = re.compile(r".+n't|cannot|(?:do|does|did|is|are|was|were|has|have|ca|wo|[cw]ould|should)nt")
_ELIDED_NE = re.compile(r"\b[nN]['’]")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """Every word, number, operator and symbol, with its case folded, and where it stands in the text."""
    found = ((match, match.lastindex) for match in _TOKEN.finditer(text))
    return [Token(word, *match.span(part)) for match, part in found if part and (word := _fold(match[part]))]


@lru_cache(maxsize=1 << 16)
def lemma(word: str, language: str) -> str:
    """The dictionary form of a token."""
    if language == "en" and _ENGLISH_NOT.fullmatch(word):
        return "not"
    if language not in FUNCTION_WORDS or not word.isalpha() or word in NEGATIONS[language]:
        return word
    import simplemma

    found = simplemma.lemmatize(word, language).casefold()
    # French is often typed without its accents.
    return re.sub(f"[{_MARKS}]", "", unicodedata.normalize("NFD", found)) if language == "fr" else found


def located_words(text: str, language: str) -> list[Token]:
    """`words`, each with its place in the text."""
    every = tokens(_ELIDED_NE.sub("  ", text) if language == "fr" else text)
    stop_words = FUNCTION_WORDS.get(language, ())
    kept = [token for token in every if token.text not in stop_words] or every  # "A" can be the answer
    return [Token(lemma(word, language), start, end) for word, start, end in kept]


@lru_cache(maxsize=1 << 13)
def words(text: str, language: str) -> tuple[str, ...]:
    """The lemmas that carry a text's meaning, with its numbers, operators and negations."""
    return tuple([token.text for token in located_words(text, language)])


def paper_words(text: str, language: str) -> tuple[str, ...]:
    """The STS paper's cleaning: no digits, no symbols and no stop words, negations among them."""
    lists = [table.get(language, ()) for table in (FUNCTION_WORDS, CONTRASTS, NEGATIONS)]
    letters = [word for word, _, _ in tokens(re.sub(r"\d", " ", text)) if word[0].isalpha()]
    lemmas = [lemma(word, language) for word in letters if not any(word in stop for stop in lists)]
    return tuple(word for word in lemmas if word not in NEGATIONS.get(language, ()))


@lru_cache(maxsize=1 << 16)
def _fold(token: str) -> str:
    """A token's plain spelling, or "" for punctuation and control characters."""
    if unicodedata.category(token[0])[0] in "PC" and len(token) == 1 and token not in _OPERATORS:
        return ""
    plain = unicodedata.normalize("NFKC", token[:LONGEST_WORD]).casefold()
    return plain.replace("’", "'").replace("−", "-").strip()[:LONGEST_WORD]
