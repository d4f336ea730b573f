"""Near copies of the reference with one thing changed. These rules hold in any language."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from grading.scoring.flags.figures import converted
from grading.scoring.flags.grammar import OPPOSED_LINKS, ROLES, UNITS, Role
from grading.scoring.flags.numerals import ARTICLES
from grading.scoring.flags.parsed_text import Term
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag

LONGEST_NAME = 2  # terms that count as one word: "carbon dioxide"
LONGEST_UNSPACED = 4  # characters that count as one word
_UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff]")
_ASIDE = frozenset([Role.TERM, Role.STOP])


def turned_word(pair: TextPair) -> Iterator[Doubt]:
    """The reference's own terms, with one negation more or fewer, or one word turned to its opposite."""
    answer, reference = pair.answer, pair.reference
    if answer.vocabulary != reference.vocabulary or answer.verdict != reference.verdict:
        return
    opposites = [sum(term.word.sign < 0 for term in text.terms) for text in (answer, reference)]
    negated = (answer.negations + reference.negations) % 2
    if negated and opposites[0] == opposites[1]:
        yield Flag.NEGATION, "copy"
    elif not negated and answer.keys == reference.keys and sum(opposites) % 2:
        yield Flag.CHANGED_WORD, "copy"


def turned_link(pair: TextPair) -> Iterator[Doubt]:
    """One small word in place of its opposite: "from" for "to"."""
    answer, reference = pair.answer, pair.reference
    if (
        len(answer.vocabulary ^ reference.vocabulary) <= 1
        and abs(len(answer.words) - len(reference.words)) <= 1
    ):
        ours, theirs = ({word.text.casefold() for word in text.words} for text in (answer, reference))
        for new in sorted(ours - theirs) if "," not in theirs else ():
            if any(frozenset([new, old]) in OPPOSED_LINKS for old in theirs - ours):
                yield Flag.CHANGED_WORD, new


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


def changed_word(pair: TextPair) -> Iterator[Doubt]:
    """One word in place of another."""
    answer, reference = pair.answer, pair.reference
    if (
        len(reference.vocabulary) - len(pair.shared)
        <= LONGEST_NAME
        >= abs(len(answer.keys) - len(reference.keys))
    ):
        edits = [edit for edit in Levenshtein.opcodes(reference.keys, answer.keys) if edit.tag != "equal"]
        if edits and edits[-1].src_end - edits[0].src_start <= LONGEST_NAME:
            old = reference.terms[edits[0].src_start : edits[-1].src_end]
            new = answer.terms[edits[0].dest_start : edits[-1].dest_end]
            if not old or not new:
                yield from _added_or_dropped(pair, (old or new)[0], dropped=bool(old))
            elif len(old) == len(new) == 1 or _is_other_name(pair, old, new):
                yield from _change(pair, old[0], new[0])
                return
        elif len(edits) == 2 and _is_same_frame(pair) and len(answer.keys) == len(reference.keys):
            for old_term, new_term in zip(reference.terms, answer.terms, strict=True):
                if old_term.key not in answer.vocabulary and new_term.key not in reference.vocabulary:
                    yield from _change(pair, old_term, new_term)
    missing, extra = pair.wanted - answer.vocabulary, answer.vocabulary - pair.standard.known
    if len(missing) == 1 and 0 < len(extra) <= LONGEST_NAME:
        was, now = reference.keys.index(missing.pop()), min(map(answer.keys.index, extra))
        if len(pair.wanted) == 1:  # the one word that answers the question, in whatever sentence
            is_change = len(extra) == 1 or len(reference.vocabulary) - 1 == len(pair.shared) > 0
        else:
            is_change = len(extra) == 1 and set() != answer.neighbours(now, 1) == reference.neighbours(was, 1)
        if is_change:
            yield from _change(pair, reference.terms[was], answer.terms[now])


def _is_other_name(pair: TextPair, old: list[Term], new: list[Term]) -> bool:
    if not old or not 0 < len(new) <= LONGEST_NAME or {t.key for t in old} & {t.key for t in new}:
        return False
    are_names = len(old) > 1 and all(term.word.text.istitle() for term in (*old, *new))
    return are_names or _is_same_frame(pair)


def _is_same_frame(pair: TextPair) -> bool:
    """Whether several terms and all the small words are the reference's, which no paraphrase keeps."""
    ours, theirs = (
        [w.key for w in text.words if w.role not in _ASIDE] for text in (pair.answer, pair.reference)
    )
    return len(pair.shared) >= 3 and ours == theirs and (bool(ours) or pair.standard.language not in ROLES)


def _added_or_dropped(pair: TextPair, term: Term, dropped: bool) -> Iterator[Doubt]:
    if pair.standard.language not in ROLES and len(pair.reference.keys) > 2:  # it may be a negation
        yield Flag.CHANGED_WORD, term.key
    elif dropped and term.word.role is Role.NUMBER and term.key != "1":
        ones = [sum(word.text in ARTICLES for word in text.words) for text in (pair.answer, pair.reference)]
        if ones[0] > ones[1]:
            yield Flag.NUMBER, "1"


def _change(pair: TextPair, old: Term, new: Term) -> Iterator[Doubt]:
    roles = {old.word.role, new.word.role}
    ours, theirs = pair.answer.formulas, pair.reference.formulas
    is_formula = ours != theirs or roles != {Role.TERM}
    if old.denied != new.denied or (ours and theirs and is_formula):
        return  # "not open" may well mean "shut", and formulas have a rule of their own
    if old.key in UNITS and new.key in UNITS and converted(pair.answer, pair.reference):
        return
    if roles == {Role.SYMBOL} or (old.key in UNITS and new.key in UNITS):
        yield Flag.SYMBOL, new.key
    elif roles == {Role.NUMBER, Role.TERM} and pair.standard.language not in FUNCTION_WORDS:
        yield Flag.NUMBER, new.key  # in words that are not listed
    elif roles == {Role.TERM} and new.key not in pair.standard.vocabulary - pair.reference.vocabulary:
        yield Flag.CHANGED_WORD, new.key
