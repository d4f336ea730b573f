"""Answers that collect likely words and state nothing: guesses, keywords, repetition and echoes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from grading.scoring.flags.grammar import Role
from grading.scoring.flags.parsed_text import BREAKS, MEANINGFUL, ParsedText, Term
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag

_BARE = MEANINGFUL | {Role.AND, Role.STOP}
_GRAMMAR = frozenset([Role.LINK, Role.THAN, Role.BY, Role.BECAUSE, Role.FILLER])


def guesses(pair: TextPair) -> Iterator[Doubt]:
    """The right term, offered beside others that the reference does not offer."""
    answer, wanted = pair.answer, pair.wanted
    if len(answer.terms) > 3 * len(pair.reference.terms) + 12 or answer.negations or answer.formulas:
        return
    if 2 * len(wanted & answer.vocabulary) < len(wanted) or _offers_choice(pair.reference):
        return
    asked = pair.standard.question.vocabulary
    # Where the question lists the choices, its other words are guesses too.
    extra = answer.vocabulary - (pair.standard.vocabulary if wanted <= asked else pair.standard.known)
    new = [term for term in answer.terms if term.key in extra and term.word.role is Role.TERM]
    sizes = Counter(term.clause for term in new)
    is_run = (
        answer.roles <= {Role.TERM, Role.STOP} and len(sizes) == 1 and asked.isdisjoint(answer.vocabulary)
    )
    if is_run and len(wanted) == 1 and len(new) > 3 and pair.standard.language in ("en", "fr"):
        yield Flag.HEDGE, new[0].key  # these languages cannot say so much with no small word
    if new and answer.roles <= _BARE | {Role.OR} and [w.role for w in answer.words].count(Role.OR) > 1:
        yield Flag.HEDGE, new[0].key  # nothing but alternatives, however many words each takes
    if not new or max(sizes.values()) > 2:
        return
    right = {term.clause for term in answer.terms if term.key in wanted}
    if sizes.keys() & right and len(new) > 1:
        return  # it says more of the right term, and is no guess
    is_list = answer.is_list and len(wanted) <= 2 and len(sizes.keys() - right) >= 2
    if is_list or ((len(wanted) <= 3 or wanted <= answer.vocabulary) and _is_alternative(pair, new, right)):
        yield Flag.HEDGE, new[0].key


def _is_alternative(pair: TextPair, new: list[Term], right: set[int]) -> bool:
    """Whether an "or" joins a wanted term to a new one, or a right clause to the one that is new."""
    answer, extra, guessing = pair.answer, {term.key for term in new}, {term.clause for term in new}
    for one, other in pairwise([term for term in answer.terms if term.key != "/"]):
        if any(word.role is Role.OR or word.key == "/" for word in answer.words[one.at + 1 : other.at]):
            keys, clauses = {one.key, other.key}, {one.clause, other.clause}
            if keys & pair.wanted and keys & extra:
                return True
            if guessing < clauses and clauses - guessing <= right and (len(new) == 1 or not guessing & right):
                return True
    return False


def _offers_choice(parsed: ParsedText) -> bool:
    return Role.OR in parsed.roles or "/" in parsed.vocabulary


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
    dropped = sum(bool(reference.roles_between(*link) & _GRAMMAR - {Role.FILLER}) for link in links)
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
    """The question's words, and nothing that the reference adds to them."""
    answer, question = pair.answer, pair.standard.question
    if not answer.vocabulary or not answer.vocabulary <= question.vocabulary or answer.verdict:
        return
    if Role.NUMBER in answer.roles - question.roles or answer.negations > question.negations:
        return
    if pair.reference.verdict:  # to restate the question is to say yes, unless it is copied as a question
        is_echo = _spoken(answer) == _spoken(question)
    else:
        adds = all(each.claims.keys() - question.claims.keys() for each in pair.standard.references)
        is_most = len(answer.claims.keys() & question.claims.keys()) >= 0.6 * len(question.claims)
        is_echo = answer.keys == question.keys != pair.reference.keys or (adds and is_most)
    if is_echo:
        yield Flag.ECHO, "words"


def _spoken(parsed: ParsedText) -> list[str]:
    return [word.key for word in parsed.words if word.role not in BREAKS]
