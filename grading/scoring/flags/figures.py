"""Answers with another number, unit or formula than the reference's."""

import math
import re
from collections.abc import Iterator
from itertools import product

from grading.scoring.flags.formulas import Formula, formula
from grading.scoring.flags.grammar import SIZES, UNITS, Role
from grading.scoring.flags.parsed_text import MEANINGFUL, ParsedText, Term
from grading.scoring.flags.standard import Doubt, TextPair
from grading.scoring.types import Flag

SHORT = 6  # terms of its own, in an answer whose number must be its point
_IN_FORMULAS = MEANINGFUL | {Role.AND, Role.STOP}
MOST_FORMULAS = 12  # that differ, and are compared
FEW_FIGURES = 4  # an answer with more new numbers or formulas is showing its working


def wrong_number(pair: TextPair) -> Iterator[Doubt]:
    answer, reference, standard = pair.answer, pair.reference, pair.standard
    if not answer.numbers or not reference.numbers:
        return
    percent = ("%" in answer.vocabulary) - ("%" in reference.vocabulary)
    given = {word.key for word in answer.words if word.role is Role.NUMBER}
    wanted = {term.key for term in reference.numbers}
    if len(given - wanted) > 3 * FEW_FIGURES:
        return
    near = {(one, other) for one in given - wanted for other in wanted if _agrees(one, other, percent)}
    near |= converted(answer, reference)
    right, found = given & wanted | {one for one, _ in near}, given & wanted | {other for _, other in near}
    missing = {term.key: term for term in reference.numbers if term.key not in found}
    extra = {term.key: term for term in answer.numbers if term.key not in right and not term.denied}
    same_words = answer.vocabulary - given == reference.vocabulary - wanted
    for key, term in extra.items():
        if same_words and missing and len(extra) >= len(missing):
            yield Flag.NUMBER, key
        elif key in standard.known:
            continue
        elif len(extra) <= FEW_FIGURES and any(_in_place_of(pair, term, old) for old in missing.values()):
            yield Flag.NUMBER, key
        elif not missing and not answer.formulas and _offered_beside(answer, term, right, len(wanted)):
            yield Flag.HEDGE, key
    if len(extra) <= FEW_FIGURES:
        yield from _wrong_unit(answer, reference)


def _agrees(given: str, wanted: str, percent: int) -> bool:
    """A value that rounds to the other, or the same share where only one is a percentage."""
    value, target = float(given), float(wanted)
    if "." in wanted:
        places = min(len(number.partition(".")[2]) for number in (given, wanted))
        is_close = len(given) > len(wanted) or math.isclose(value, target, rel_tol=0.005)
        if is_close and len(given) != len(wanted) and round(value, places) == round(target, places):
            return True
    return percent != 0 and math.isclose(value, target * 100**percent)


def converted(answer: ParsedText, reference: ParsedText) -> set[tuple[str, str]]:
    """Pairs of numbers that are one quantity in two units: 0.5 g and 500 mg."""
    return {
        (given, wanted)
        for (given, unit), (wanted, its_unit) in product(_quantities(answer), _quantities(reference))
        for sizes in SIZES
        if unit != its_unit and {unit, its_unit} <= sizes.keys()
        if math.isclose(float(given) * sizes[unit], float(wanted) * sizes[its_unit])
    }


def _in_place_of(pair: TextPair, new: Term, old: Term) -> bool:
    answer, reference, asked = pair.answer, pair.reference, pair.standard.question.vocabulary
    if len(answer.vocabulary - asked) <= SHORT and old.key not in asked:
        return len(pair.wanted) <= 2 * SHORT or reference.numbers[0] is old
    beside = len(_beside(answer, new) & _beside(reference, old))
    if len(answer.terms) > 3 * SHORT:
        return beside == 2 or (beside == 1 and pair.shared.isdisjoint(t.key for t in reference.numbers))
    return beside > 0 or (len(reference.numbers) == len(answer.numbers) == 1 and old.key not in asked)


def _beside(parsed: ParsedText, number: Term) -> set[tuple[int, str]]:
    """The terms just before and after a number."""
    sides = ((side, parsed.words[max(0, number.at + side) : number.at + side + 1]) for side in (-1, 1))
    return {(side, word.key) for side, words in sides for word in words if word.role is Role.TERM}


def _offered_beside(answer: ParsedText, number: Term, right: set[str], wanted: int) -> bool:
    """Whether a number and a right one are offered as alternatives."""
    others = len(answer.terms) - len(answer.numbers)
    is_bare_list = wanted == 1 and (others == 0 or (others <= 3 and len(answer.numbers) > 2))
    for other in answer.numbers:
        if other.key in right and abs(other.at - number.at) <= 12:
            start, end = sorted((number.at, other.at))
            between = [word for word in answer.words[start + 1 : end] if word.role is not Role.NUMBER]
            offers = any(word.role is Role.OR or word.key == "/" for word in between)
            named = [word for word in between if word.role is Role.TERM]
            if (offers and len(named) <= 1) or (is_bare_list and not named):
                return True
    return False


def _wrong_unit(answer: ParsedText, reference: ParsedText) -> Iterator[Doubt]:
    wanted = _quantities(reference)
    if wanted and (given := _quantities(answer)):
        lost = {number for number, _ in wanted} - {number for number, _ in wanted & given}
        yield from ((Flag.SYMBOL, unit) for number, unit in sorted(given - wanted) if number in lost)


def _quantities(parsed: ParsedText) -> set[tuple[str, str]]:
    """Each number that has a unit, with that unit."""
    found = set()
    for number in parsed.numbers:
        after = [word.key for word in parsed.words[number.at + 1 : number.at + 3]]
        unit = after[1:] if after and after[0].startswith(("°", "degr", "deraj")) else after[:1]
        if unit and unit[0] in UNITS:
            found.add((number.key, UNITS[unit[0]]))
    return found


def wrong_formula(pair: TextPair) -> Iterator[Doubt]:
    answer, reference, standard = pair.answer, pair.reference, pair.standard
    wanted = [each for each in reference.formulas if each not in standard.question.formulas]
    if not wanted:
        return
    given = list(dict.fromkeys(answer.formulas))
    is_all = wanted == [formula(reference.text.strip(" ."))]
    is_part = bool(answer.keys) and answer.vocabulary <= reference.vocabulary and len(given) < 2
    if is_all and is_part and not wanted[0].is_tag and answer.roles <= _IN_FORMULAS:
        given = [formula(answer.text.strip(" ."))]  # "n log n" and "pi r^2" look like words
    if len(given) > len(wanted) + FEW_FIGURES or (len(wanted) > FEW_FIGURES and not pair.is_copy):
        return
    accepted = [each for parsed in (standard.question, *standard.references) for each in parsed.formulas]
    copied = set(wanted) & set(given)
    lost, new = ([each for each in found if each not in copied][:MOST_FORMULAS] for found in (wanted, given))
    missing = [each for each in lost if not any(_states(other, each) for other in given)]
    for each in new:
        if any(_states(each, other) for other in accepted):
            continue
        if any(_is_rival(each, other, is_all) for other in missing):
            yield Flag.SYMBOL, each.text
        elif not missing and _is_guessing(pair, given) and any(_is_rival(each, w, is_all) for w in wanted):
            yield Flag.HEDGE, each.text


def _is_guessing(pair: TextPair, given: list[Formula]) -> bool:
    is_short = len(pair.answer.terms) <= (len(given) + 1) * len(pair.reference.terms) + 2
    return is_short and not pair.answer.negations and (Role.OR in pair.answer.roles or len(given) > 2)


def _states(given: Formula, wanted: Formula) -> bool:
    """The same formula, one side of it, an equation that holds it, or what stands inside its O( )."""
    if given.sides <= wanted.sides or wanted.sides <= given.sides:
        return True
    inner = re.fullmatch(r"[oθ]\((.+)\)", wanted.text)
    return bool(inner and formula(inner[1]).sides == given.sides)


def _is_rival(one: Formula, other: Formula, is_all: bool) -> bool:
    if one.is_tag or other.is_tag or is_all:
        return one.is_tag == other.is_tag
    ours, theirs = set(one.text), set(other.text)
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))


def wrong_case(pair: TextPair) -> Iterator[Doubt]:
    """For a question that respects case."""
    written = {word.text for parsed in pair.standard.references for word in parsed.words}
    folded = {text.casefold() for text in written}
    for word in pair.answer.words:
        if word.text not in written and word.text.casefold() in folded:
            yield Flag.SYMBOL, word.text
