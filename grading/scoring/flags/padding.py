"""Answers that collect likely words and state nothing: guesses, keywords, repetition and echoes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from grading.scoring.flags.grammar import WordRole
from grading.scoring.flags.parsed_text import BREAKS, MEANINGFUL, ParsedText
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag

_BARE = MEANINGFUL | {WordRole.AND, WordRole.STOP}
_GRAMMAR = frozenset([WordRole.LINK, WordRole.THAN, WordRole.BY, WordRole.BECAUSE, WordRole.FILLER])


def guesses(pair: TextPair) -> Iterator[Doubt]:
    """The right terms, and beside them nothing but other guesses."""
    answer, standard = pair.answer, pair.standard
    if not pair.wanted <= answer.vocabulary or answer.negations or _offers_choice(pair.reference):
        return
    asked = standard.question.vocabulary - standard.vocabulary
    if pair.wanted <= standard.question.vocabulary:  # it lists the choices, so its words are guesses too
        asked = set()
    rivals = [
        term
        for term in answer.terms
        if (term.key, term.sign) not in standard.contexts
        and term.key not in asked
        and term.word.role is not WordRole.SYMBOL
    ]
    sizes = Counter(term.clause for term in rivals)
    longest_guess = len(pair.wanted) if len(pair.wanted) <= 2 else 1
    if not rivals or max(sizes.values()) > longest_guess:
        return  # that is an explanation
    is_list = answer.is_list and len(pair.wanted) <= 2 and len(sizes) >= 2
    if is_list or (pair.is_short and _offers_choice(answer)):
        yield Flag.HEDGE, rivals[0].key


def _offers_choice(text: ParsedText) -> bool:
    return WordRole.OR in text.roles or "/" in text.vocabulary


def keywords(pair: TextPair) -> Iterator[Doubt]:
    """The words of a sentence without the grammar that made them say something."""
    answer, reference = pair.answer, pair.reference
    if not answer.roles <= _BARE or len(answer.terms) < 4 or reference.formulas or reference.is_list:
        return
    if len(pair.shared) < max(3, 0.6 * len(answer.vocabulary)):
        return
    kept = {(one.key, other.key) for one, other in pairwise(answer.terms) if one.clause == other.clause}
    present = [term for term in reference.terms if term.key in pair.shared]
    clauses = [list(terms) for _, terms in groupby(present, lambda term: term.clause)]
    links = [link for clause in clauses for link in pairwise(clause)]
    if len(links) < 3 or max(map(len, clauses)) < 3:
        return  # it took only the items of a list
    broken = sum((one.key, other.key) not in kept for one, other in links)
    dropped = sum(bool(reference.roles_between(*link) & _GRAMMAR - {WordRole.FILLER}) for link in links)
    if pair.standard.language not in FUNCTION_WORDS:  # word order may be free, and grammar cannot be seen
        is_bare = broken == len(links) > 3 or (answer.is_list and broken > len(links) / 2)
    else:
        is_bare = (broken > len(links) / 2 or dropped >= 2) and bool(reference.roles & _GRAMMAR)
    if is_bare:
        yield Flag.KEYWORDS, "list"


def repetition(pair: TextPair) -> Iterator[Doubt]:
    if _repeats(pair.answer) and not _repeats(pair.reference):
        yield Flag.KEYWORDS, "repeated"


def _repeats(parsed: ParsedText) -> bool:
    terms = len(parsed.terms)
    if len(parsed.vocabulary) > 0.4 * terms or terms < 3 or len(parsed.numbers) > terms / 3:
        return False
    words = _spoken(parsed)
    triples = set(zip(words, words[1:], words[2:], strict=False))
    return len(triples) <= (len(words) - 2) / 2 or (terms == len(words) and len(parsed.vocabulary) <= 6)


def echo(pair: TextPair) -> Iterator[Doubt]:
    """The question, copied. To restate a question of yes or no is to say yes."""
    answer, question = pair.answer, pair.standard.question
    if pair.reference.verdict or answer.verdict or answer.negations != question.negations:
        return
    if answer.keys and answer.keys == question.keys != pair.reference.keys:
        yield Flag.ECHO, "words"


def _spoken(parsed: ParsedText) -> list[str]:
    return [word.key for word in parsed.words if word.role not in BREAKS]
