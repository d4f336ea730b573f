"""What every kind of answer key has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self

MOST_ROWS = 500  # options, values or accepted answers
LONGEST_ROW = 2000  # characters


def gettext_noop(template: str) -> str:
    return template


class InvalidKey(ValueError):
    """A page shows `gettext(template) % params`, beside the key's row of that index if there is one."""

    def __init__(self, template: str, row: int | None = None, **params: object) -> None:
        self.template, self.row, self.params = template, row, params
        super().__init__(template % params)


class KeyResult(NamedTuple):
    credit: float | None  # None: a person must mark this answer
    row: int | None = None  # the index of the value or accepted answer that gave the credit


TO_A_PERSON, NO_CREDIT = KeyResult(None), KeyResult(0.0)


@dataclass(frozen=True)
class Checked:
    """Keys come from files, so the types of their fields are checked."""

    def __post_init__(self) -> None:
        for field in fields(self):
            allowed = (int, float) if field.type is float else field.type
            if field.type in (str, bool, float) and not isinstance(getattr(self, field.name), allowed):  # type: ignore[arg-type]
                raise TypeError(f"{field.name} must be a {field.type}")


@dataclass(frozen=True)
class Key(Checked, ABC):
    """Making one raises InvalidKey, so a key that exists is valid."""

    kind: ClassVar[str]

    @abstractmethod
    def score(self, text: str, language: str = "en") -> KeyResult:
        """Any text gives a result. A blank has no credit."""

    @classmethod
    @abstractmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self: ...

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **asdict(self)}


def check_rows(texts: Sequence[str], credits: Sequence[float], least_credit: float = 0) -> None:
    if len(texts) > MOST_ROWS:
        raise InvalidKey(gettext_noop("An answer key can have at most %(most)s rows."), most=MOST_ROWS)
    for row, (text, credit) in enumerate(zip(texts, credits, strict=True)):
        if not text:
            raise InvalidKey(gettext_noop("This row is empty."), row)
        if len(text) > LONGEST_ROW:
            raise InvalidKey(gettext_noop("Use at most %(most)s characters."), row, most=LONGEST_ROW)
        if not least_credit <= credit <= 1:
            template = gettext_noop("The credit must be from %(least)s to 100 percent.")
            raise InvalidKey(template, row, least=round(100 * least_credit))


def check_full_marks(credits: Sequence[float]) -> None:
    if not credits:
        raise InvalidKey(gettext_noop("Type the right answer."))
    if 1 not in credits:
        raise InvalidKey(gettext_noop("One answer must give full marks."))
