"""Copies of the reference with one thing changed. These rules need no list of opposites."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from grading.scoring.flags.grammar import ROLES, UNITS, WordRole
from grading.scoring.flags.lexicon import Word
from grading.scoring.flags.parsed_text import ParsedText
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.types import Flag

MOST_CHANGED = 3  # words of both texts together: "carbon dioxide" for "oxygen"
LONGEST_UNSPACED = 4  # characters that count as one word
_UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff]")
_TELLING = frozenset([WordRole.TERM, WordRole.LINK, WordRole.AND, WordRole.OR])


def replaced_word(pair: TextPair) -> Iterator[Doubt]:
    """The reference word for word, but for one. A paraphrase changes the small words too."""
    old, new = _changed_words(pair)
    if not 0 < len(old) + len(new) <= MOST_CHANGED:
        return
    if not old or not new:
        if pair.standard.language not in ROLES and len(pair.reference.terms) > 2:  # it may be a negation
            yield Flag.CHANGED_WORD, (old or new)[0].key
        return
    if new[0].key in pair.standard.vocabulary - pair.reference.vocabulary:
        return  # another reference has it
    if pair.answer.formulas and pair.answer.formulas != pair.reference.formulas:
        return  # formulas have a rule of their own
    roles = {word.role for word in old + new}
    if roles == {WordRole.SYMBOL} or (old[0].key in UNITS and new[0].key in UNITS):
        yield Flag.SYMBOL, new[0].key
    elif roles == {WordRole.TERM} or (roles <= _TELLING and len(old) == len(new)):
        yield Flag.CHANGED_WORD, new[0].key


def _changed_words(pair: TextPair) -> tuple[list[Word], list[Word]]:
    """The reference's words and the answer's, without the start and the end that they share."""
    old, new = _unpunctuated(pair.reference), _unpunctuated(pair.answer)
    old_keys, new_keys = [word.key for word in old], [word.key for word in new]
    start = Prefix.similarity(old_keys, new_keys)
    end = Postfix.similarity(old_keys[start:], new_keys[start:])
    return old[start : len(old) - end], new[start : len(new) - end]


def _unpunctuated(text: ParsedText) -> list[Word]:
    return [word for word in text.words if word.key not in (".", ",")]


def unspaced_copy(pair: TextPair) -> Iterator[Doubt]:
    """In a script with no spaces between its words, a copy is judged by its characters."""
    if not _UNSPACED.search(pair.reference.text):
        return
    if [word.key for word in pair.answer.words] == [word.key for word in pair.reference.words]:
        return  # a number is written another way
    ours, theirs = (re.sub(r"[\W_]", "", text.text) for text in (pair.answer, pair.reference))
    edits = [edit for edit in Levenshtein.opcodes(theirs, ours) if edit.tag != "equal"]
    if ours != theirs and sorted(ours) == sorted(theirs):
        yield Flag.SWAPPED, "copy"
    elif edits and len(theirs) > LONGEST_UNSPACED:
        new, old = ours[edits[0].dest_start : edits[-1].dest_end], edits[-1].src_end - edits[0].src_start
        if 0 < len(new) <= LONGEST_UNSPACED and 0 < old <= min(LONGEST_UNSPACED, len(theirs) / 2):
            yield Flag.CHANGED_WORD, new
