"""A text that must be one of the accepted answers."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from grading.scoring.keys.key import (
    NO_CREDIT,
    Checked,
    InvalidKey,
    Key,
    KeyResult,
    check_full_marks,
    check_rows,
    gettext_noop,
)
from grading.scoring.spelling import spelling_of, without_accents, without_case

_WILDCARD = re.compile(r"(?<!\\)\*")
_SIGNS = "#%&*/@\\"  # which Unicode files under punctuation
_FORMULA_SIGNS = "-()[]{}!'"  # punctuation in a phrase, but not in "x-1", "5!" or "f'(x)"
_WORD = re.compile(r"[^\W\d]{2}")
_OPERATOR = re.compile(r"[-()\[\]{}!'+*/^=]")
# Its first group is the punctuation that belongs to a number or a variable: "-5", ".5", "1.5", "1, 2", "-x".
_NOT_A_LETTER = re.compile(r"((?<=\d)\W{1,3}(?=\d)|(?<!\w)[-.,](?=\d)|^-(?=\w\b))|\W")


@dataclass(frozen=True)
class Accepted(Checked):
    text: str
    credit: float = 1


@dataclass(frozen=True)
class ExactKey(Key):
    kind = "exact"

    accepted: list[Accepted]
    match_case: bool = False
    match_accents: bool = True
    match_punctuation: bool = False  # and the spaces between words
    wildcards: bool = False  # * stands for any text, and \* for a star

    def __post_init__(self) -> None:
        super().__post_init__()
        texts = [spelling_of(each.text) for each in self.accepted]
        credits = [each.credit for each in self.accepted]
        check_rows(texts, credits)
        check_full_marks(credits)
        for row, text in enumerate(texts):
            if credits[texts.index(text)] != credits[row]:
                raise InvalidKey(gettext_noop("Another row has the same text."), row)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls([Accepted(**each) for each in fields.pop("accepted")], **fields)

    def score(self, text: str, language: str = "en") -> KeyResult:
        """The row that is spelt just so decides, then the first equal one, then the first with a wildcard."""
        spelling = spelling_of(text)
        if not spelling:
            return NO_CREDIT
        folded = {signs: self._folded(spelling, signs) for signs in set(self._signs)}
        pairs = [
            (folded[signs], parts) for signs, parts in zip(self._signs, self._compared_parts, strict=True)
        ]
        rows = [row for row, parts in enumerate(self._parts) if parts == [spelling]]
        rows = rows or [row for row, (compared, parts) in enumerate(pairs) if parts == [compared]]
        rows = rows or [row for row, (compared, parts) in enumerate(pairs) if _fits(compared, parts)]
        return KeyResult(float(self.accepted[rows[0]].credit), rows[0]) if rows else NO_CREDIT

    def compared(self, text: str) -> str:
        """The same string for the answers that this key's options make equal."""
        return self._folded(spelling_of(text), max(self._signs, key=len))

    def accepting(self, text: str, credit: float = 1) -> Self:
        """This key, with that credit for a student's spelling."""
        text = spelling_of(text)
        new = Accepted(text.replace("*", r"\*") if self.wildcards else text, credit)
        others = [each for each in self.accepted if spelling_of(each.text) != new.text]
        return replace(self, accepted=[*others, new])

    @cached_property
    def _parts(self) -> list[list[str]]:
        """Each row's text, split at its wildcards."""
        texts = [spelling_of(each.text) for each in self.accepted]
        if not self.wildcards:
            return [[text] for text in texts]
        return [[part.replace(r"\*", "*") for part in _WILDCARD.split(text)] for text in texts]

    @cached_property
    def _signs(self) -> list[str]:
        """For each row, the punctuation that counts whatever the options say."""
        return [_SIGNS + _FORMULA_SIGNS * _is_formula("".join(parts)) for parts in self._parts]

    @cached_property
    def _compared_parts(self) -> list[list[str]]:
        rows = zip(self._parts, self._signs, strict=True)
        return [[self._folded(part, signs) for part in parts] for parts, signs in rows]

    def _folded(self, text: str, signs: str) -> str:
        if not self.match_case:
            text = without_case(text).replace("ı", "i")  # in Turkish, its capital is I
        if not self.match_accents:
            text = without_accents(text)
        if not self.match_punctuation and any(map(str.isalnum, text)):
            text = _NOT_A_LETTER.sub(lambda match: _kept(match, signs), text)
        return text


def _is_formula(text: str) -> bool:
    return bool(re.search("[+^=]", text) or (_OPERATOR.search(text) and not _WORD.search(text)))


def _kept(match: re.Match[str], signs: str) -> str:
    if match[1]:
        return match[1].replace(" ", "") or " "
    is_punctuation = unicodedata.category(match[0])[0] in "PZ" and match[0] not in signs
    return "" if is_punctuation else match[0]


def _fits(text: str, parts: list[str]) -> bool:
    """Whether the text is these parts with anything between them. It never goes back, so it is quick."""
    if len(parts) < 2 or not text.startswith(parts[0]):
        return False
    at = len(parts[0])
    for part in parts[1:-1]:
        found = text.find(part, at)
        if found < 0:
            return False
        at = found + len(part)
    return text[at:].endswith(parts[-1])
