"""What a rule says of an answer, and the question as the rules see it."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from grading.scoring.flags.grammar import ROLES, WordRole
from grading.scoring.spelling import spelling_of, without_case
from grading.scoring.stop_words import FUNCTION_WORDS
from grading.scoring.types import Flag, ReferenceInput

MOST_TERMS = 3  # in a very short text
MOST_REFERENCES = 50
_WORD = re.compile(r"[^\s.,;:!?'\"()]+")


class ShortAnswerVerdict(NamedTuple):
    credit: float | None = None  # None leaves it to the model
    is_unsure: bool = False  # a person should read it
    flag: Flag | None = None  # a sure verdict raises it only where the model likes the answer

    def to_bytes(self) -> bytes:
        return b"" if self == NO_VERDICT else json.dumps(self).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        credit, is_unsure, flag = json.loads(data) if data else NO_VERDICT
        return cls(credit, is_unsure, flag and Flag(flag))


NO_VERDICT, UNSURE = ShortAnswerVerdict(), ShortAnswerVerdict(is_unsure=True)


def words_of(text: str) -> list[str]:
    return _WORD.findall(without_case(text))


class Asked:
    def __init__(self, question: str, references: Sequence[ReferenceInput], language: str) -> None:
        self.question, self.language = spelling_of(question), language
        self.question_words = set(words_of(self.question))
        spelt = [ReferenceInput(spelling_of(each.text), each.credit) for each in references[:MOST_REFERENCES]]
        self.references = [each for each in spelt if each.text]
        top = max((each.credit for each in self.references), default=0)
        self.best = [each for each in self.references if top and each.credit == top]

        # The words that can stand round an answer and change nothing: "I think it is …".
        roles = ROLES.get(language, {})
        fillers = {word for word, role in roles.items() if role is WordRole.FILLER}
        others = {word for word, role in roles.items() if role is not WordRole.FILLER}
        self.fillers = (fillers | FUNCTION_WORDS.get(language, frozenset())) - others
        self.logic = others
        self.turning = {word for word, role in roles.items() if role in (WordRole.NOT, WordRole.OR)}
        self.is_short = all(self.is_very_short(each.text) for each in self.best)

    def terms(self, text: str) -> set[str]:
        return set(words_of(text)) - self.fillers - self.logic

    def is_very_short(self, text: str) -> bool:
        return len(text) <= 20 * MOST_TERMS and len(self.terms(text)) <= MOST_TERMS

    def cores(self, text: str) -> list[str]:
        """The text, then what is left as the fillers at its two ends are dropped, longest first."""
        pieces = text.split(" ")
        first = self._filler_count(pieces)
        last = self._filler_count(pieces[::-1])
        spans = [(start, len(pieces) - end) for start in range(first + 1) for end in range(last + 1)]
        return [" ".join(pieces[a:b]) for a, b in sorted(spans, key=lambda span: span[0] - span[1]) if a < b]

    def _filler_count(self, pieces: list[str]) -> int:
        for count, piece in enumerate(pieces[:8]):
            words = words_of(piece)
            # A letter may be a unit, an option or a variable, unless it opens a sentence or is elided.
            is_letter = len(piece.strip(".,;:!?()")) == 1 and not (piece == "I" and count + 1 < len(pieces))
            if not words or is_letter or not self.fillers.issuperset(word for word in words if word != "s"):
                return count
        return min(8, len(pieces))
