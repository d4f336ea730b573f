"""Near copies that hold the right words in the wrong places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from grading.scoring.flags.grammar import WordRole
from grading.scoring.flags.lexicon import Word
from grading.scoring.flags.parsed_text import MEANINGFUL, ParsedText
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag

_RELATIONS = frozenset([WordRole.LINK, WordRole.THAN, WordRole.BY, WordRole.BECAUSE, WordRole.IF])
_PLACED = MEANINGFUL | _RELATIONS
_APART = frozenset([WordRole.AND, WordRole.OR, WordRole.STOP])

Run = list[int]


def _crossings(places: Sequence[int]) -> Iterator[tuple[Run, Run, Run]]:
    """Where one text has X r Y and the other Y r X, given each shared word's place in the other text.

    X, r and Y are runs of words that follow one another in both texts, as indexes of `places`.
    """
    rank = {place: index for index, place in enumerate(sorted(places))}
    runs: list[Run] = []
    for index, place in enumerate(places):
        if runs and rank[place] == rank[places[index - 1]] + 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    for left, middle, right in zip(runs, runs[1:], runs[2:], strict=False):
        if places[left[0]] > places[middle[0]] > places[right[0]]:
            yield left, middle, right


def swapped(pair: TextPair) -> Iterator[Doubt]:
    answer, reference = pair.answer, pair.reference
    if not pair.is_copy:
        return
    if answer.keys == reference.keys and _turned(answer, reference) != _turned(reference, answer):
        yield Flag.SWAPPED, "voice"
    is_reordered = answer.vocabulary == reference.vocabulary and answer.keys != reference.keys
    if is_reordered and (pair.standard.asks_for_order or _exchanged(pair)):
        yield Flag.SWAPPED, " ".join(answer.keys[:12])
        return
    ours, theirs = _places(answer), _places(reference)
    here = [at for name, at in ours.items() if name in theirs]
    there = [theirs[name] for name in ours if name in theirs]
    for runs in _crossings(there):
        left, pivot, right = ([answer.words[here[index]] for index in run] for run in runs)
        said = _gaps(answer, [[here[index] for index in run] for run in runs])
        meant = _gaps(reference, [[there[index] for index in run] for run in reversed(runs)])
        has_sides = all(any(word.role in MEANINGFUL for word in side) for side in (left, right))
        if has_sides and _relates(pair, pivot, said, meant):
            yield Flag.SWAPPED, " ".join(word.key for word in pivot)


def _places(parsed: ParsedText) -> dict[tuple[str, int], int]:
    """Where each word stands that is used once."""
    names = [((word.key, word.sign), at) for at, word in enumerate(parsed.words) if word.role in _PLACED]
    places = dict(names)
    if len(places) == len(names):
        return places
    counts = Counter([name for name, _ in names])
    return {name: at for name, at in names if counts[name] == 1}


def _gaps(parsed: ParsedText, runs: list[Run]) -> list[list[Word]]:
    """The words between X and r, and those between r and Y."""
    return [parsed.words[one[-1] + 1 : other[0]] for one, other in pairwise(runs)]


def _relates(pair: TextPair, pivot: list[Word], said: list[list[Word]], meant: list[list[Word]]) -> bool:
    """Whether the words between X and Y relate them one way only, and in the same way in both texts."""
    if _is_mutual(pair, pivot):
        return False
    # An item of a list is set apart on both sides. "A has 2 and B has 4" is on one side only.
    most_apart = int(not pair.reference.is_list)
    if any(sum(any(w.role in _APART for w in gap) for gap in gaps) > most_apart for gaps in (said, meant)):
        return False
    voices_differ = any(word.key in passives(pair.answer) ^ passives(pair.reference) for word in pivot)
    return not voices_differ and _manner(said) == _manner(meant)


def _manner(gaps: list[list[Word]]) -> set[WordRole]:
    """The kinds of word between X and Y that could turn the relation round."""
    return {
        word.role
        for word in chain(*gaps)
        if word.role in _RELATIONS or word.role is WordRole.NOT or word.sign < 0
    }


def passives(parsed: ParsedText) -> set[str]:
    """The verbs that are followed by who does them."""
    if WordRole.BY not in parsed.roles:
        return set()
    return {
        word.key
        for word, after in pairwise(parsed.words)
        if after.role is WordRole.BY and word.role is WordRole.TERM
    }


def _turned(passive: ParsedText, active: ParsedText) -> bool:
    """Whether a verb with an object in one text is passive in the other."""
    verbs = passives(passive) - passives(active)
    return any(
        verb.key in verbs and active.roles_between(verb, after) <= {WordRole.FILLER}
        for verb, after in pairwise(active.terms[1:])
    )


def _exchanged(pair: TextPair) -> bool:
    """Whether just two words of a clause have changed places: "Mammals are whales"."""
    answer, reference = pair.answer, pair.reference
    if len(answer.keys) != len(reference.keys):
        return False
    moved = [(new, old) for new, old in zip(answer.terms, reference.terms, strict=True) if new.key != old.key]
    if len(moved) != 2 or moved[0][0].clause != moved[1][0].clause:
        return False
    (one, old_one), (other, old_other) = moved
    said, meant = answer.words[one.at + 1 : other.at], reference.words[old_one.at + 1 : old_other.at]
    if not said and not meant:  # subject and object, where the verb comes last
        return pair.standard.language not in FUNCTION_WORDS and len(answer.keys) > 2
    same_between = [(w.role, w.sign) for w in said] == [(w.role, w.sign) for w in meant]
    same_signs = (one.sign, other.sign) == (old_other.sign, old_one.sign)
    return same_between and same_signs and not _is_mutual(pair, said)


def _is_mutual(pair: TextPair, relation: list[Word]) -> bool:
    return any((word.key, word.sign) in pair.standard.mutual for word in relation)
