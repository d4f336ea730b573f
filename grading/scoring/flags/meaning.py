"""Answers that deny the reference or say its opposite."""

from collections.abc import Iterator

from grading.scoring.flags.grammar import WordRole
from grading.scoring.flags.parsed_text import ParsedText, Term
from grading.scoring.flags.standard import CLOSE, Doubt, TextPair
from grading.scoring.types import Flag

HALF_ALIKE = 0.5  # the least overlap for a negation. An opposite pays only in a closer answer.


def yes_or_no(pair: TextPair) -> Iterator[Doubt]:
    if pair.answer.verdict * pair.reference.verdict < 0:
        yield Flag.NEGATION, "yes or no"


def reversed_copy(pair: TextPair) -> Iterator[Doubt]:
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


def reversed_terms(pair: TextPair) -> Iterator[Doubt]:
    """Terms whose sign is the reverse of the reference's, by a negation or by an opposite word."""
    answer, reference = pair.answer, pair.reference
    for (key, sign), index in answer.claims.items():
        stated = reference.claims.get((key, -sign))
        if stated is None or not _is_same_matter(pair, index):
            continue
        term, other = answer.terms[index], reference.terms[stated]
        if term.denied == other.denied:
            is_close = pair.overlap >= CLOSE or answer.vocabulary <= reference.vocabulary
            if is_close and not _is_converse(pair, index, stated):
                yield Flag.CHANGED_WORD, key
        elif pair.overlap >= HALF_ALIKE and _is_plain_negation(pair, term, other):
            yield Flag.NEGATION, key


def _is_same_matter(pair: TextPair, index: int) -> bool:
    """Whether the answer says this term of what the references say its reverse of."""
    term, contexts = pair.answer.terms[index], pair.standard.contexts
    if (term.key, term.sign) in contexts:  # the references say both, each of something else
        near = pair.answer.neighbours(index)
        is_opposed = bool(near & contexts[term.key, -term.sign])
        return pair.is_copy and is_opposed and near.isdisjoint(contexts[term.key, term.sign])
    return pair.is_copy or (pair.is_short and (term.key, -term.sign) not in pair.answer.claims)


def _is_plain_negation(pair: TextPair, term: Term, other: Term) -> bool:
    """Not one that a second negation undoes, or that the other text makes in other words."""
    if _in_denial(pair.answer, term) == _in_denial(pair.reference, other):
        return False
    return pair.is_copy or pair.answer.negations + pair.reference.negations == 1


def _in_denial(text: ParsedText, term: Term) -> bool:
    """Whether a term's clause has an odd number of negations."""
    return sum(other.denied and other.clause == term.clause for other in text.terms) % 2 == 1


def _is_converse(pair: TextPair, index: int, stated: int) -> bool:
    """Whether the sides have changed too: "B is heavier than A" for "A is lighter than B"."""
    answer, reference = pair.answer, pair.reference
    before, after = set(reference.keys[:stated]), set(reference.keys[stated + 1 :])
    subject, rest = set(answer.keys[:index][-3:]), set(answer.keys[index + 1 : index + 4])
    compares = WordRole.THAN in answer.roles or WordRole.THAN in reference.roles
    return bool(subject & (after - before)) and (compares or bool(rest & (before - after)))
