"""One option or several, from a list."""

import re
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Self

from grading.scoring.keys.key import (
    NO_CREDIT,
    TO_A_PERSON,
    Checked,
    InvalidKey,
    Key,
    KeyResult,
    check_full_marks,
    check_rows,
    gettext_noop,
)
from grading.scoring.spelling import spelling_of

ROUNDING = 0.011  # three right options of 33% make full marks
_ID = "[a-z0-9]{1,12}"
_CHOSEN = re.compile(rf"\[({_ID})\](?: |$)")


@dataclass(frozen=True)
class Option(Checked):
    id: str  # stays when the text is corrected, and is never given to another option
    text: str
    credit: float = 0  # below 0, it takes away what the other chosen options earn


@dataclass(frozen=True)
class ChoiceKey(Key):
    kind = "choice"

    options: list[Option]
    several: bool = False
    all_or_nothing: bool = False  # with `several`: full marks for just the right options, or else none
    shuffle: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        texts = [spelling_of(option.text) for option in self.options]
        credits = [option.credit for option in self.options]
        check_rows(texts, credits, least_credit=-1)
        if len(self.options) < 2:
            raise InvalidKey(gettext_noop("Give at least two options."))
        ids = [option.id for option in self.options]
        for row, option in enumerate(self.options):
            if not re.fullmatch(_ID, option.id) or option.id in ids[:row]:
                raise InvalidKey(gettext_noop("This answer key is damaged."), row)
            if texts[row] in texts[:row]:
                raise InvalidKey(gettext_noop("Another row has the same text."), row)
        if not self.several:
            check_full_marks(credits)
        elif sum(credit for credit in credits if credit > 0) < 1 - ROUNDING:
            raise InvalidKey(gettext_noop("The right options must add up to full marks."))

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls([Option(**each) for each in fields.pop("options")], **fields)

    @classmethod
    def true_or_false(cls, is_true: bool, true: str = "True", false: str = "False") -> Self:
        return cls([Option("t", true, float(is_true)), Option("f", false, float(not is_true))])

    def options_for(self, seed: str) -> list[Option]:
        """In the order that one student sees. A corrected key keeps that order."""
        if not self.shuffle:
            return list(self.options)
        return sorted(self.options, key=lambda option: blake2b(f"{seed} {option.id}".encode()).digest())

    def answer_text(self, ids: Collection[str]) -> str:
        """What to store: a line "[id] text" for each chosen option. An id that the key lacks is kept."""
        texts = {option.id: " ".join(option.text.split()) for option in self.options}
        chosen = sorted({each for each in ids if re.fullmatch(_ID, each)})
        return "\n".join(f"[{each}] {texts.get(each, '')}".strip() for each in chosen)

    def chosen(self, text: str) -> list[Option] | None:
        """The options of a stored answer, or None if a line names none. A file may give just their texts."""
        by_id = {option.id: option for option in self.options}
        by_text = {spelling_of(option.text): option for option in self.options}
        found = set()
        for line in filter(None, map(spelling_of, text.split("\n"))):
            named = _CHOSEN.match(line)
            option = (named and by_id.get(named[1])) or by_text.get(line)
            if not option:
                return None
            found.add(option)
        return [option for option in self.options if option in found]

    def score(self, text: str, language: str = "en") -> KeyResult:
        chosen = self.chosen(text)
        if chosen is None or (len(chosen) > 1 and not self.several):
            return TO_A_PERSON
        if self.several and chosen == [option for option in self.options if option.credit > 0]:
            return KeyResult(1.0)
        if self.several and self.all_or_nothing:
            return NO_CREDIT
        return KeyResult(round(min(1.0, max(0.0, sum(option.credit for option in chosen))), 6))


def even_credits(are_right: Sequence[bool]) -> list[float]:
    """For several right options: each earns an equal share, and each wrong one takes a share away."""
    share = 1 / max(1, sum(are_right))
    return [share if is_right else -share for is_right in are_right]


def new_option_id(taken: Collection[str] = ()) -> str:
    """Random, so that it tells a student nothing, and so that a deleted option's id does not come back."""
    while (new := secrets.token_hex(3)) in taken:
        pass
    return new
