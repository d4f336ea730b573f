"""Answers with another number, unit or formula than the reference's."""

import math
import re
from collections.abc import Iterator

from grading.scoring.flags.formulas import Formula, formula
from grading.scoring.flags.grammar import UNITS, WordRole
from grading.scoring.flags.parsed_text import MEANINGFUL, ParsedText
from grading.scoring.flags.standard import CLOSE, Doubt, TextPair
from grading.scoring.types import Flag

MOST_FIGURES = 12  # numbers or formulas of each text that are compared, each with each
_IN_FORMULAS = MEANINGFUL | {WordRole.AND, WordRole.STOP}


def wrong_number(pair: TextPair) -> Iterator[Doubt]:
    """A new number in place of one of the reference's."""
    answer, reference = pair.answer, pair.reference
    if not answer.numbers or not reference.numbers or not _is_about_figures(pair):
        return
    percent = ("%" in answer.vocabulary) - ("%" in reference.vocabulary)
    given = {word.key for word in answer.words if word.role is WordRole.NUMBER}
    wanted = {term.key for term in reference.numbers}
    missing = sorted(wanted - given)[:MOST_FIGURES]
    new = sorted(given - wanted)[:MOST_FIGURES]
    if all(any(_agrees(one, other, percent) for one in new) for other in missing):
        return
    stated = {term.key for term in answer.numbers if not term.denied}
    for key in new:
        is_other = key in stated and not any(_agrees(key, other, percent) for other in missing)
        if is_other and (key not in pair.standard.known or pair.overlap >= CLOSE):
            yield Flag.NUMBER, key


def _is_about_figures(pair: TextPair) -> bool:
    """A near copy, or a short answer with at most one word of its own. Others show their working."""
    own = {term.key for term in pair.answer.terms if term.word.role is WordRole.TERM} - pair.standard.known
    return pair.is_copy or (pair.is_short and len(own) <= 1)


def _agrees(given: str, wanted: str, percent: int) -> bool:
    """A value that rounds to the other, or the same share where only one is a percentage."""
    value, target = float(given), float(wanted)
    if "." in wanted:
        places = min(len(number.partition(".")[2]) for number in (given, wanted))
        is_close = len(given) > len(wanted) or math.isclose(value, target, rel_tol=0.005)
        if is_close and len(given) != len(wanted) and round(value, places) == round(target, places):
            return True
    return percent != 0 and math.isclose(value, target * 100**percent)


def wrong_unit(pair: TextPair) -> Iterator[Doubt]:
    if not _is_about_figures(pair):
        return
    wanted, given = _quantities(pair.reference), _quantities(pair.answer)
    lost = {number for number, _ in wanted} - {number for number, _ in wanted & given}
    yield from ((Flag.SYMBOL, unit) for number, unit in sorted(given - wanted) if number in lost)


def _quantities(text: ParsedText) -> set[tuple[str, str]]:
    """Each number that has a unit, with that unit."""
    found = set()
    for number in text.numbers:
        after = [word.key for word in text.words[number.at + 1 : number.at + 3]]
        unit = after[1:] if after and after[0].startswith(("°", "degr", "deraj")) else after[:1]
        if unit and unit[0] in UNITS:
            found.add((number.key, UNITS[unit[0]]))
    return found


def wrong_formula(pair: TextPair) -> Iterator[Doubt]:
    """A new formula or tag in place of one of the reference's, or offered beside it."""
    answer, reference, standard = pair.answer, pair.reference, pair.standard
    wanted = [each for each in reference.formulas[:MOST_FIGURES] if each not in standard.question.formulas]
    if not wanted:
        return
    given = answer.formulas[:MOST_FIGURES]
    is_all = wanted == [formula(reference.text.strip(" ."))]
    if not _is_about_figures(pair) and not (is_all and pair.is_short):
        return
    is_part = bool(answer.keys) and answer.vocabulary <= reference.vocabulary and len(given) < 2
    if is_all and is_part and not wanted[0].is_tag and answer.roles <= _IN_FORMULAS:
        given = [formula(answer.text.strip(" ."))]  # "n log n" and "pi r^2" look like words
    has_all = all(any(_states(one, other) for one in given) for other in wanted)
    if has_all and WordRole.OR not in answer.roles:
        return
    accepted = [each for text in (standard.question, *standard.references) for each in text.formulas]
    for each in given:
        if each.is_tag == wanted[0].is_tag and not any(_states(each, other) for other in accepted):
            yield Flag.HEDGE if has_all else Flag.SYMBOL, each.text


def _states(given: Formula, wanted: Formula) -> bool:
    """The same formula, one side of it, an equation that holds it, or what stands inside its O( )."""
    if given.sides <= wanted.sides or wanted.sides <= given.sides:
        return True
    inner = re.fullmatch(r"[oθ]\((.+)\)", wanted.text)
    return bool(inner and formula(inner[1]).sides == given.sides)


def wrong_case(pair: TextPair) -> Iterator[Doubt]:
    """For a question that respects case."""
    written = {word.text for parsed in pair.standard.references for word in parsed.words}
    folded = {text.casefold() for text in written}
    for word in pair.answer.words:
        if word.text not in written and word.text.casefold() in folded:
            yield Flag.SYMBOL, word.text
