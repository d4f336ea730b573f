"""A reference of a few words, or a list of them, given again in a sentence or in another form."""

import re

from grading.scoring.equality import equality_key, is_code, is_dictated, wording_key
from grading.scoring.flags.grammar import ROLES, SEQUENCE, WordRole
from grading.scoring.short.verdict import MOST_TERMS, UNSURE, Asked, ShortAnswerVerdict, words_of
from grading.scoring.spelling import without_accents, without_vowel_marks
from grading.scoring.types import Flag

_ARROW = r"-+>|=>|[→⟶]"


def same_term(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    references = [each for each in asked.references if asked.is_very_short(each.text)]
    if not references:
        return None
    keys = [equality_key(core) for core in asked.cores(text)]
    for key in keys:
        credits = {each.credit for each in references if _is_same(key, equality_key(each.text))}
        if credits:
            return ShortAnswerVerdict(min(credits), is_unsure=len(credits) > 1)
    return None


def other_signs(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    """A reference's words with other capitals, punctuation or accents."""
    for reference in asked.best:
        wanted, is_short = wording_key(reference.text), asked.is_very_short(reference.text)
        for core in asked.cores(text) if is_short else [text]:
            wording = wording_key(core)
            if wording == wanted and _signs_matter(asked, core, reference.text):
                return ShortAnswerVerdict(0.0, True, Flag.SYMBOL)
            if is_short and wording != wanted and without_accents(wording) == without_accents(wanted):
                return ShortAnswerVerdict(
                    None, True, Flag.SYMBOL
                )  # "hablo" is not "habló", but "elephant" is "éléphant"
    return None


def _signs_matter(asked: Asked, text: str, reference: str) -> bool:
    """They do in code, in a symbol such as "Tt", and where the question gives the words."""
    key, wanted = equality_key(text), equality_key(reference)
    if key == wanted:
        return False
    if is_dictated(wording_key(reference), wording_key(asked.question)):
        return True
    changed = set(re.findall(r"\w+", key)) ^ set(re.findall(r"\w+", wanted))
    is_mixed = any(len(word) <= 4 and word not in (word.lower(), word.upper()) for word in changed)
    return asked.is_very_short(reference) and (is_code(reference) or is_mixed)


def unknown_term(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    """A word or two may be a synonym, a slip or another thing altogether. Only a person can tell."""
    if not asked.is_short or not asked.is_very_short(text):
        return None
    if min(len(asked.terms(each)) for each in (text, *(best.text for best in asked.best))) == MOST_TERMS:
        return None  # two short sentences, which the model can compare
    is_plain = asked.turning.isdisjoint(words_of(text))
    key = f" {equality_key(text)} "
    has_reference = any(f" {equality_key(each.text)} " in key for each in asked.best)
    only_repeats = any(
        asked.terms(text) - asked.terms(each.text) <= asked.question_words for each in asked.best
    )
    return None if is_plain and has_reference and only_repeats else UNSURE


def _is_same(key: str, wanted: str) -> bool:
    """Vowel marks may be left out, but not changed. The capital of the Turkish ı is I."""
    if without_vowel_marks(key) == wanted or key == without_vowel_marks(wanted):
        return True
    return key == wanted or key == wanted.replace("ı", "i")


def same_items(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    for reference in asked.references:
        wanted = _items(reference.text, asked)
        if len(wanted) < 2 or any(len(item.split()) > MOST_TERMS for item in wanted):
            continue
        for core in asked.cores(text):
            given = _items(core, asked)
            given = given[0].split() if len(given) == 1 else given
            if given != wanted and sorted(given) == sorted(wanted):
                return _reordered(asked, reference.text, reference.credit)
    return None


def _reordered(asked: Asked, reference: str, credit: float) -> ShortAnswerVerdict:
    if asked.question_words.intersection(SEQUENCE.split()) or re.search(_ARROW, reference):
        return ShortAnswerVerdict(0.0, True, Flag.SWAPPED)
    return ShortAnswerVerdict(credit, is_unsure=True)  # a question can ask for an order in too many ways


def _items(text: str, asked: Asked) -> list[str]:
    joiners = [word for word, role in ROLES.get(asked.language, {}).items() if role is WordRole.AND]
    between = "|".join([r"[,;&،、>]", _ARROW, *(rf"\b{word}\b" for word in joiners)])
    return list(filter(None, map(equality_key, re.split(between, text))))
