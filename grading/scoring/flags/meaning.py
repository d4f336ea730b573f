"""Answers that deny the reference or say its opposite."""

from collections.abc import Iterator
from itertools import pairwise

from grading.scoring.flags.grammar import Role
from grading.scoring.flags.parsed_text import ParsedText, Term
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.types import Flag

FEW_TERMS = 3  # so short an answer can only be about the matter in hand
ONE_POINT = 16  # terms; a longer text makes several points, and one shared word does not match them up


def yes_or_no(pair: TextPair) -> Iterator[Doubt]:
    if not pair.reference.verdict:
        return
    opening = [word.role for word in pair.answer.words[:3]]
    both = Role.YES in opening and Role.NOT in opening
    if both and (Role.OR in opening or len(pair.answer.words) <= 4) and not pair.answer.terms:
        yield Flag.HEDGE, "yes or no"
    elif pair.answer.verdict == -pair.reference.verdict:
        yield Flag.NEGATION, "yes or no"


def contradictions(pair: TextPair) -> Iterator[Doubt]:
    """Terms whose sign is the reverse of the references', by a negation or by an opposite word."""
    answer, reference, contexts = pair.answer, pair.reference, pair.standard.contexts
    for (key, sign), index in answer.claims.items():
        stated = reference.claims.get((key, -sign))
        if stated is None:
            continue
        term, near, opposed = answer.terms[index], answer.neighbours(index), contexts[key, -sign]
        agreeing = answer.claims.get((key, -sign))
        if agreeing is not None and _says_both(pair, *sorted((index, agreeing))):
            yield Flag.HEDGE, key
        elif (key, sign) in contexts:  # the references say both, each of something else
            if pair.is_copy and near & opposed and not near & contexts[key, sign]:
                yield from _reversal(pair, term, index, stated)
        elif agreeing is None and _same_matter(pair, near, opposed):
            yield from _reversal(pair, term, index, stated)


def _reversal(pair: TextPair, term: Term, index: int, stated: int) -> Iterator[Doubt]:
    if _is_converse(pair, index, stated):
        return
    other = pair.reference.terms[stated]
    if term.denied == other.denied:
        yield Flag.CHANGED_WORD, term.key
    elif _in_denial(pair.answer, term) != _in_denial(pair.reference, other) and _is_plain_negation(
        pair, term
    ):
        yield Flag.NEGATION, term.key


def _in_denial(parsed: ParsedText, term: Term) -> bool:
    """Whether a term's clause has an odd number of negations."""
    return sum(other.denied and other.clause == term.clause for other in parsed.terms) % 2 == 1


def _same_matter(pair: TextPair, near: set[str], opposed: set[str]) -> bool:
    longest = max(len(pair.answer.terms), len(pair.reference.terms))
    if pair.is_copy or len(near & opposed) >= 1 + (longest > ONE_POINT) + (longest > 3 * ONE_POINT):
        return True
    if len(pair.answer.terms) <= 2 and pair.answer.keys[-1] in pair.wanted and longest <= ONE_POINT / 2:
        return True  # "It goes up"
    added = pair.answer.vocabulary - pair.standard.question.vocabulary
    return len(added) <= FEW_TERMS and longest <= ONE_POINT and near <= pair.standard.known


def _is_plain_negation(pair: TextPair, term: Term) -> bool:
    """Not one that the other text makes in other words, nor one made for the sake of argument."""
    answer = pair.answer
    if pair.is_copy:
        return True
    if not term.denied:
        return not answer.negations and answer.verdict >= 0
    supposes = any(word.role is Role.IF for word in answer.words[: term.at])
    return not supposes and not pair.reference.negations and answer.negations < 2


def _is_converse(pair: TextPair, index: int, stated: int) -> bool:
    """Whether the sides have changed too: "B is heavier than A" for "A is lighter than B"."""
    answer, reference = pair.answer, pair.reference
    if not answer.keys[index].startswith("±") or answer.terms[index].denied != reference.terms[stated].denied:
        return False
    before, after = set(reference.keys[:stated]), set(reference.keys[stated + 1 :])
    subject, rest = set(answer.keys[:index][-3:]), set(answer.keys[index + 1 : index + 4])
    compares = Role.THAN in answer.roles or Role.THAN in reference.roles
    return bool(subject & (after - before)) and (compares or bool(rest & (before - after)))


def _says_both(pair: TextPair, first: int, second: int) -> bool:
    """Whether two opposed terms are said of the same thing."""
    answer = pair.answer
    one, other = answer.terms[first], answer.terms[second]
    if one.clause == other.clause or second - first > ONE_POINT:
        return False
    contexts, is_denial = (
        pair.standard.contexts,
        one.word.sign == other.word.sign and not pair.reference.negations,
    )
    if (one.key, one.sign) in contexts and (other.key, other.sign) in contexts and not is_denial:
        return False  # the references say both
    (subject, rest), (later_subject, later_rest) = answer.around(first), answer.around(second)
    adds_nothing = {*later_subject, *later_rest} <= {*subject, *rest} | pair.reference.vocabulary
    is_bare = len(answer.terms) <= 2 * len(pair.reference.terms) + 1
    same_subject = later_subject == subject or (is_bare and later_subject in ([], subject[1:]))  # "it"
    same_rest = later_rest[:1] == rest[:1] != [] or (is_bare and not later_rest)
    return adds_nothing and same_subject and same_rest and (is_bare or bool(subject))


def both_ways(pair: TextPair) -> Iterator[Doubt]:
    """A term directly beside its opposite, where the references take a side: "rises or falls"."""
    answer = pair.answer
    if len(answer.claims) > len(answer.vocabulary) and len(answer.terms) <= 2 * ONE_POINT:
        offered = {key for reference in pair.standard.references for key in _two_sided(reference)}
        if Role.OR not in answer.roles:
            offered |= {key for key, sign in pair.reference.claims if (key, -sign) in pair.reference.claims}
        yield from ((Flag.HEDGE, key) for key in _two_sided(answer) if key in pair.shared - offered)


def _two_sided(parsed: ParsedText) -> Iterator[str]:
    for one, other in pairwise(parsed.terms):
        if one.key == other.key and one.sign != other.sign:
            between = parsed.words[one.at + 1 : other.at]
            if any(word.role is Role.OR or (word.role is Role.AND and word.key != ",") for word in between):
                yield one.key
