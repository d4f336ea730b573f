"""What a text says: its terms in order, which of them it denies, and its formulas."""

from typing import NamedTuple

from grading.scoring.flags.formulas import formulas
from grading.scoring.flags.grammar import WordRole
from grading.scoring.flags.lexicon import Word
from grading.scoring.numerals import ARTICLES

MEANINGFUL = frozenset([WordRole.TERM, WordRole.NUMBER, WordRole.SYMBOL])
BREAKS = frozenset([WordRole.IF, WordRole.BECAUSE, WordRole.AND, WordRole.OR, WordRole.STOP])
_AFTER_THE_VERB = frozenset(["pas", "jamais", "guère", "aucun", "aucune", "rien", "नहीं", "değil", "değildir"])


class Term(NamedTuple):
    """A word that carries meaning, in its place."""

    key: str
    sign: int  # the word's own, turned over if it is denied
    denied: bool
    clause: int
    at: int  # among all the words
    word: Word


class ParsedText:
    def __init__(self, text: str, words: list[Word]) -> None:
        self.text, self.words = text, words
        self.roles = {word.role for word in words}
        self.verdict = _verdict(words)
        self.terms, self.negations = _terms(words, start=int(self.verdict < 0))
        self.keys = [term.key for term in self.terms]
        self.vocabulary = set(self.keys)
        # The last term with each key and sign.
        self.claims = {(term.key, term.sign): index for index, term in enumerate(self.terms)}
        self.numbers = (
            [t for t in self.terms if t.word.role is WordRole.NUMBER] if WordRole.NUMBER in self.roles else []
        )
        self.formulas = formulas(text)

    @property
    def is_list(self) -> bool:
        return bool(self.terms) and len(self.terms) <= 2 * len({term.clause for term in self.terms})

    def neighbours(self, index: int, reach: int = 2) -> set[str]:
        """The keys near a term, within its clause."""
        own = self.terms[index]
        near = self.terms[max(0, index - reach) : index + reach + 1]
        return {term.key for term in near if term.clause == own.clause} - {own.key}

    def roles_between(self, first: Term, second: Term) -> set[WordRole]:
        return {word.role for word in self.words[first.at + 1 : second.at]}


def _terms(words: list[Word], start: int) -> tuple[list[Term], int]:
    """The terms, and the number of negations. A negation denies the next term of its clause."""
    terms: list[Term] = []
    clause, negations, denying = 0, 0, False
    for at, word in enumerate(words[start:], start):
        role, key, text, sign = word
        if role in MEANINGFUL:
            if text not in ARTICLES or len(words) <= 2:
                terms.append(Term(key, -sign if denying else sign, denying, clause, at, word))
                denying = False
        elif role in BREAKS:
            clause, denying = clause + 1, False
        elif role is WordRole.NOT:
            negations += 1
            if key in _AFTER_THE_VERB and terms and terms[-1].at == at - 1:
                terms[-1] = terms[-1]._replace(sign=-terms[-1].word.sign, denied=True)
            else:
                denying = True
    return terms, negations


def _verdict(words: list[Word]) -> int:
    """1 for a text that opens with "yes", -1 for one that opens with "no", and otherwise 0."""
    if words and words[0].role is WordRole.YES:
        return 1
    if words and words[0].key in ("no", "non", "tidak", "bukan", "nein", "nee", "não", "нет", "لا"):
        return -1 if len(words) == 1 or words[1].role is not WordRole.TERM else 0
    return 0
