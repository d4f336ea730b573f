"""Text as words with a role, under keys that ignore inflection, accents and the choice of synonym."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from grading.scoring.equality import wording_key
from grading.scoring.flags.grammar import ELIDED, PHRASES, ROLES, UNITS, WordRole
from grading.scoring.flags.opposites import SCALES
from grading.scoring.numerals import NUMBER_WORDS, digit_values, spoken_values
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.words import cached_by_piece, lemma, tokens


class Word(NamedTuple):
    role: WordRole
    key: str  # opposites share a key
    text: str  # as written
    sign: int = 1  # -1 at the other end of the key's scale


_ENDING = re.compile(r"(?<=\w{5})(?:ations?|ions?|ing|ed|ity|ness|ment|ally|al|ly|er|ir|ee|[eisy])$")
_INFLECTIONS = {"en": re.compile(r"(?<=\w{3})(?:ing|er|est)$"), "fr": re.compile(r"(?<=\w{4})es?$")}
_NOT_NOUNS = frozenset(WordRole) - {WordRole.TERM, WordRole.NUMBER, WordRole.NOT}
_APOSTROPHE = re.compile("['’\"]|-t-")
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])\1")
# With Hebrew's and Arabic's vowel signs and the hamza, which most people leave out.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u0655]")
_ARABIC_ENDINGS = str.maketrans("\u0629\u0649", "\u0647\u064a")
_DIGITS = re.compile(r"-?\d+(?:[.,]\d+)*")
_SENTENCE_END = re.compile(r"[.;!?。；！？؟।]")
_COMMA = re.compile(r"[,:()，、،]")
_LIST_NUMBER = re.compile(r"(?<!\S)\(?(\d)[.)](?=\s*[^\W\d])")


def read_words(text: str, language: str) -> list[Word]:
    lowered = text.lower()
    for hint, phrase, plain_form in PHRASES.get(language, ()):
        if hint in lowered:
            text = re.sub(phrase, plain_form, text, flags=re.IGNORECASE)
    if ("1." in text or "1)" in text) and _LIST_NUMBER.findall(text)[:2] == ["1", "2"]:
        text = _LIST_NUMBER.sub("; ", text)
    words = [word for chunk in text.replace("\n", " ; ").split() for word in _chunk_words(chunk, language)]
    if language == "en" and "a" in [word.key for word in words]:
        words = _label_a(words)
    if WordRole.NUMBER in [word.role for word in words]:
        words = _join_numbers(words)
    return words


@cached_by_piece
def _chunk_words(chunk: str, language: str) -> tuple[Word, ...]:
    """The words and punctuation between two spaces."""
    words, at = [], 0
    for text, start, end in [*tokens(chunk), ("", len(chunk), 0)]:
        gap, at = chunk[at:start], end
        if _SENTENCE_END.search(gap):
            words.append(Word(WordRole.STOP, ".", gap))
        elif _COMMA.search(gap):
            words.append(Word(WordRole.AND, ",", gap))
        elif gap == "/":
            words.append(Word(WordRole.OR, "/", gap))
        if _DIGITS.fullmatch(text):
            words += [_number(value, text) for value in digit_values(text, language)]
        elif spelling(text):  # a stroke that only stretches Arabic script is no word
            # A unit or a variable, unlike the "m" of "I'm".
            is_letter = text in ELIDED and not _APOSTROPHE.search(chunk, max(0, start - 1), end + 1)
            words.append(_word(text, chunk[start:end], language, is_letter))
            # Indonesian marks the passive by a prefix, and may leave out its "by".
            if (
                language == "id"
                and text[:2] == "di" != lemma(text, language)[:2]
                and words[-1].role is WordRole.TERM
            ):
                words.append(Word(WordRole.BY, "oleh", ""))
    return tuple(words)


def _word(text: str, written: str, language: str, is_letter: bool) -> Word:
    if not text[0].isalnum():
        return Word(WordRole.SYMBOL, text, written)
    if not is_letter and (role := ROLES.get(language, {}).get(text)):
        return Word(role, text, written)
    if (value := NUMBER_WORDS.get(language, {}).get(text)) is not None:
        return _number(value, text)
    if not is_letter and text in FUNCTION_WORDS.get(language, ()):
        return Word(WordRole.FILLER, text, written)
    cased = text if written == text else wording_key(written)  # "mW" is not "MW"
    if cased in UNITS:
        return Word(WordRole.TERM, UNITS[cased], written)
    root, scales = lemma(text, language), _scales(language)
    if root == "not":
        return Word(WordRole.NOT, root, written)
    for form in (text, root, *_uninflected(text, language)):
        if scale := scales.get(spelling(form)):
            return Word(WordRole.TERM, scale[0], written, scale[1])
    return Word(WordRole.TERM, _ENDING.sub("", spelling(root)), written)


def _uninflected(text: str, language: str) -> tuple[str, ...]:
    """What a word may come from, where the dictionary takes it for a word of its own: "bigger", "chaude"."""
    if language not in _INFLECTIONS or (stem := _INFLECTIONS[language].sub("", text)) == text:
        return ()
    return stem, _DOUBLED.sub(r"\1", stem), f"{stem}e"


@lru_cache(maxsize=1 << 15)
def spelling(text: str) -> str:
    """Without the capitals, accents and doubled consonants that people get wrong."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
    bare = unicodedata.normalize("NFC", bare).translate(_ARABIC_ENDINGS)
    return _DOUBLED.sub(r"\1", bare) if len(bare) > 3 else bare


@cache
def _scales(language: str) -> dict[str, tuple[str, int]]:
    """The key and sign of each listed word. The key starts with "±"."""
    scales: dict[str, tuple[str, int]] = {}
    for line in re.sub(r"\n {12}", " ", SCALES.get(language, "")).strip().splitlines():
        key = "±" + line.split()[0]
        for sign, end in zip((1, -1), line.split("|"), strict=True):
            scales |= {spelling(word): (key, sign) for word in end.split()}
    return scales


def _label_a(words: list[Word]) -> list[Word]:
    """The "A" of "bulb A" or "a + b" is a name, and no article."""
    stop = Word(WordRole.STOP, ".", "")
    return [
        word._replace(role=WordRole.TERM)
        if word.key == "a"
        and (
            after.role in _NOT_NOUNS
            or (before.role is WordRole.TERM and word.text == "A" and after.text.islower())
        )
        else word
        for before, word, after in zip([stop, *words], words, [*words[1:], stop], strict=False)
    ]


def _number(value: float, text: str) -> Word:
    return Word(WordRole.NUMBER, f"{value:.15g}", text)


def _join_numbers(words: list[Word]) -> list[Word]:
    """One word for "twenty one" or "2 million", and for "1/2"."""
    joined: list[Word] = []
    for is_number, group in groupby(words, lambda word: word.role is WordRole.NUMBER):
        run = list(group)
        if is_number and len(run) > 1 and all(word.text.isalpha() for word in run[1:]):
            text = " ".join(word.text for word in run)
            run = [_number(value, text) for value in spoken_values([(w.text, float(w.key)) for w in run])]
        if is_number and len(joined) > 1 and joined[-1].key == "/" and joined[-2].role is WordRole.NUMBER:
            above, below = joined[-2], run[0]
            if 0 < float(above.key) < float(below.key) and (float(above.key) < 20 or below.key == "100"):
                joined[-2:], run[0] = (
                    [],
                    _number(float(above.key) / float(below.key), f"{above.text}/{below.text}"),
                )
        joined += run
    return joined
