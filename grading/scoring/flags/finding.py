"""The first stage: what one text shows by itself."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

from grading.scoring.equality import equality_key, wording_key
from grading.scoring.flags import copies, figures, meaning, order, padding
from grading.scoring.flags.grammar import TURNING_LINKS, UNITS, WordRole
from grading.scoring.flags.parsed_text import ParsedText
from grading.scoring.flags.standard import Doubt, Standard, TextPair
from grading.scoring.types import Flag, ReferenceInput

Rule = Callable[[TextPair], Iterator[Doubt]]

RULES: tuple[Rule, ...] = (
    meaning.yes_or_no,
    meaning.reversed_copy,
    meaning.reversed_terms,
    copies.replaced_word,
    copies.unspaced_copy,
    order.swapped,
    figures.wrong_number,
    figures.wrong_unit,
    figures.wrong_formula,
    padding.guesses,
    padding.keywords,
    padding.repetition,
    padding.echo,
)
MOST_DOUBTS = 8
BULLETS = frozenset("-•")
SWEEPING = (Flag.ECHO, Flag.KEYWORDS, Flag.HEDGE)  # each accounts for whatever else is odd in its answer
STANCES = (Flag.NEGATION, Flag.NUMBER, Flag.SYMBOL, Flag.CHANGED_WORD, Flag.SWAPPED)

# It names no words, so a full mark for one such answer shows that the model misreads this question.
ENTAILMENT_DOUBT: Doubt = (Flag.CONTRADICTION, "")


class Finding(NamedTuple):
    """All that flags and groups need of a text. It depends on no other answer and on no mark."""

    doubts: tuple[Doubt, ...]
    covered: int  # a digest of the references' terms that it has, and of words such as "from" and "or"
    stance: tuple[int, ...]  # a digest for each of STANCES, or 0 where the text has nothing of that kind
    order: str  # a character for each distinct term
    text: int  # a digest shared by equal answers

    def to_bytes(self) -> bytes:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")

    @classmethod
    def from_bytes(cls, data: bytes) -> "Finding":
        doubts, covered, stance, order, text = json.loads(data.decode())
        return cls(
            tuple([(Flag(flag), words) for flag, words in doubts]), covered, tuple(stance), order, text
        )


def examine(
    question: str,
    references: Sequence[ReferenceInput],
    answers: Iterable[str],
    language: str = "en",
    case_sensitive: bool = False,
) -> list[Finding]:
    """A finding for each answer to one question."""
    standard = Standard(question, references, language)
    rules = (*RULES, figures.wrong_case) if case_sensitive else RULES
    exact = {wording_key(reference.text, case_sensitive) for reference in references}

    @cache
    def finding(text: str) -> Finding:
        key, answer = equality_key(text, case_sensitive), standard.parse(text)
        doubts = () if wording_key(text, case_sensitive) in exact else _doubts(answer, standard, rules)
        return _summary(answer, standard, doubts, key, case_sensitive)

    return [finding(text) for text in answers]


def _doubts(answer: ParsedText, standard: Standard, rules: Sequence[Rule]) -> tuple[Doubt, ...]:
    if not standard.references or not answer.words:
        return ()
    pair = TextPair(answer, standard)
    found = [doubt for rule in rules for doubt in rule(pair)]
    for flag in SWEEPING if found else ():
        if sweeping := [doubt for doubt in found if doubt[0] is flag]:
            found = sweeping
    return tuple(dict.fromkeys(found))[:MOST_DOUBTS]


def _summary(
    answer: ParsedText, standard: Standard, doubts: tuple[Doubt, ...], key: str, cased: bool
) -> Finding:
    terms = answer.terms
    plain = [term for term in terms if term.word.role is WordRole.TERM]
    symbols = [term.key for term in terms if term.word.role is WordRole.SYMBOL]
    if not answer.numbers and not answer.formulas and len(terms) > 4:
        symbols = [key for key in symbols if key not in BULLETS]
    if answer.numbers:
        symbols += [UNITS[word.key] for word in answer.words if word.key in UNITS]
    if cased:
        symbols += [word.text for word in answer.words if not word.text.islower()]
    stance = (
        [term.key for term in terms if term.denied]
        + ["not"] * answer.negations
        + ["yes", "no"][: answer.verdict % 3],
        [term.key for term in answer.numbers],
        symbols + [each.text for each in answer.formulas],
        sorted({term.key for term in plain if term.word.sign < 0} | standard.prefixed(plain)),
        sorted(order.passives(answer)),
    )
    links = TURNING_LINKS.intersection([word.key for word in answer.words])
    names = dict.fromkeys([(term.key, term.word.sign) for term in terms])
    return Finding(
        doubts,
        _digest(sorted(answer.vocabulary & standard.vocabulary | links)),
        tuple(map(_digest, stance)),
        "".join([_letter(*name) for name in names]),
        int.from_bytes(blake2b(key.encode(errors="surrogatepass"), digest_size=8).digest()),
    )


@lru_cache(maxsize=1 << 15)
def _letter(key: str, sign: int) -> str:
    return chr(0x100 + (_digest([key]) + sign) % 0xD000)


def _digest(parts: Sequence[str]) -> int:
    return crc32(" ".join(parts).encode(errors="replace")) if parts else 0
