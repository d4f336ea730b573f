"""What one cell holds: text that must not run as a formula, a number, or reference answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from .messages import FormatError, gettext_noop

_FORMULA = re.compile(r"'*\s*[=+\-@]")
_QUOTED_OPERATOR = re.compile(r"'*[=+\-@]+'")
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d{0,30})?|[.,]\d{1,30})([eE][+-]?\d\d?)?")
_NUMBER_SIGNS = str.maketrans("−,．，٫", "-....")
_OUT_OF = re.compile(r"/| (?:out of|of|sur|dari|von) ", re.IGNORECASE)
_CREDIT = re.compile(r"\[\s*(\d{1,9}(?:[.,]\d{1,30})?)\s*%\s*\]")


def _guard(text: str) -> str:
    # Two apostrophes here, so that an answer which begins '+' is never taken for a guarded one.
    if _QUOTED_OPERATOR.match(text):
        return "''"
    return "'" if _FORMULA.match(text) else ""


def guarded(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would otherwise run it."""
    return text if text == "-" or _NUMBER.fullmatch(text) else _guard(text) + text


def unguarded(text: str) -> str:
    return text.removeprefix(_guard(text)) if text.startswith("'") else text


def as_number(text: str) -> Decimal | None:
    """A number with a decimal point or comma. Points never have a thousands separator."""
    text = text.strip().translate(_NUMBER_SIGNS)
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def as_points(text: str) -> Decimal | None:
    """What a question is worth, if the text says."""
    number = as_number(text)
    return number if number and number > 0 else None


def split_mark(cell: str) -> tuple[str, str]:
    """What was earned and, for "10/15" or "10 out of 15", what it is out of."""
    earned, *out_of = _OUT_OF.split(cell, maxsplit=1)
    return earned, "".join(out_of)


def number_in(text: str, column: str, row: int) -> Decimal | None:
    """The number in a cell that must hold one or be empty."""
    number = as_number(text)
    if number is None and text.strip() not in ("", "-"):
        raise FormatError(
            gettext_noop("%(column)s “%(text)s” is not a number."), row, column=column, text=text
        )
    return number


def squeezed(text: str) -> str:
    return " ".join(text.split())


def without_stop(text: str) -> str:
    """The same for a text with and without the punctuation at its end, unless it is nothing else."""
    return squeezed(text).rstrip(" .,;:?。") or text


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


@dataclass(frozen=True, slots=True)
class FileReference:
    text: str
    credit: Decimal = Decimal(1)  # a share of the points


def split_references(cell: str, row: int | None = None) -> tuple[FileReference, ...]:
    """Read `head ||| [50%] meta ||| [0%] html`."""
    references = []
    for part in cell.split("|||"):
        text, credit = part.strip(), Decimal(1)
        if match := _CREDIT.match(text):
            text, credit = text[match.end() :].strip(), Decimal(match[1].replace(",", ".")) / 100
        if credit > 1:
            raise FormatError(gettext_noop("The credit of “%(text)s” is more than full."), row, text=part)
        if text:
            references.append(FileReference(re.sub(r"\|\|\\(\\*)(?=\|)", r"||\1", text), credit))
    return tuple(references)


def join_references(references: Iterable[FileReference]) -> str:
    parts = []
    for reference in references:
        text = re.sub(r"\|\|(\\*)(?=\|)", r"||\\\1", reference.text.strip())
        needs_credit = reference.credit != 1 or _CREDIT.match(text)
        parts.append(f"[{plain(reference.credit * 100)}%] {text}" if needs_credit else text)
    return " ||| ".join(parts)
