"""A rubric in one cell, as in `[2 benefits] Is cheaper ||| [max 4 benefits]`, and an answer's ticks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from .cells import as_number, plain, squeezed
from .messages import FormatError, gettext_noop

MOST_ITEMS = 100
NO_TICKS = "none"

_ENTRY = re.compile(r"\[\s*(max\s+)?([^\s\]]*)([^\]]*)\](.*)", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FileItem:
    text: str
    points: Decimal
    group: str = ""


@dataclass(frozen=True, slots=True)
class FileRubric:
    items: tuple[FileItem, ...]
    caps: Mapping[str, Decimal] = field(default_factory=dict, hash=False)


def split_rubric(cell: str, row: int | None = None) -> FileRubric | None:
    """None for an empty cell."""
    items, caps = [], {}
    for part in filter(None, map(str.strip, cell.split("|||"))):
        is_cap, entry = _entry(part, row)
        if not is_cap:
            items.append(entry)
        elif entry.group in caps:
            raise FormatError(gettext_noop("The group “%(group)s” has two caps."), row, group=entry.group)
        else:
            caps[entry.group] = entry.points
    for group in caps:
        if all(item.group != group for item in items):
            raise FormatError(gettext_noop("The group “%(group)s” has a cap but no item."), row, group=group)
    if len(items) > MOST_ITEMS:
        raise FormatError(gettext_noop("The rubric has more than %(limit)s items."), row, limit=MOST_ITEMS)
    return FileRubric(tuple(items), caps) if items else None


def _entry(part: str, row: int | None) -> tuple[bool, FileItem]:
    """An item or a cap, and which it is."""
    match = _ENTRY.fullmatch(part)
    if not match or (points := as_number(match[2])) is None:
        template = gettext_noop("The rubric item “%(text)s” must begin with its points, such as [1].")
        raise FormatError(template, row, text=part)
    text = re.sub(r"\|\|\\(\\*)(?=\|)", r"||\1", match[4].strip())
    is_cap, group = bool(match[1]), squeezed(match[3])
    if is_cap and (text or not group or points <= 0):
        template = gettext_noop(
            "The cap “%(text)s” must hold only points above 0 and a group, such as [max 4 benefits]."
        )
        raise FormatError(template, row, text=part)
    if not is_cap and not text:
        raise FormatError(gettext_noop("The rubric item “%(text)s” has no text."), row, text=part)
    return is_cap, FileItem(text, points, group)


def join_rubric(rubric: FileRubric) -> str:
    """A group's name must not hold "]" or "|"."""
    parts = []
    for item in rubric.items:
        text = re.sub(r"\|\|(\\*)(?=\|)", r"||\\\1", item.text.strip())
        parts.append(f"[{plain(item.points)} {item.group}".strip() + f"] {text}")
    parts += [f"[max {plain(cap)} {group}]" for group, cap in rubric.caps.items()]
    return " ||| ".join(parts)


def split_ticks(cell: str, rubric: FileRubric | None, row: int | None = None) -> frozenset[int] | None:
    """The numbers of the ticked items, from 1. None for an empty cell."""
    text = cell.strip()
    if not text:
        return None
    if text.casefold() == NO_TICKS:
        return frozenset()
    if not re.fullmatch(r"[0-9]{1,9}(?:[\s,;]+[0-9]{1,9})*", text):
        template = gettext_noop("ticks “%(text)s” must be the numbers of items, such as 1 3, or none.")
        raise FormatError(template, row, text=text)
    if not rubric:
        raise FormatError(gettext_noop("There are ticks, but the question has no rubric."), row)
    numbers = frozenset(map(int, re.findall("[0-9]+", text)))
    if unknown := numbers.difference(range(1, len(rubric.items) + 1)):
        template = gettext_noop("ticks names item %(number)s, but the rubric’s items are 1 to %(last)s.")
        raise FormatError(template, row, number=min(unknown), last=len(rubric.items))
    return numbers


def join_ticks(numbers: Iterable[int]) -> str:
    return " ".join(map(str, sorted(numbers))) or NO_TICKS
