"""Choice questions in Moodle's Responses report, whose text ends in the options as one student saw them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .cells import squeezed
from .headers import ColumnRole
from .key_cells import FileKey, FileKind, Setting, plain_options, settings_of
from .markdown import escaped
from .slots import Slot
from .table import Row

MOST_COLONS = 20  # that are tried as the end of the question


class ReportedChoice(NamedTuple):
    text: str
    key: FileKey


def choices_in(rows: list[Row], slots: list[Slot]) -> dict[str, ReportedChoice]:
    """By the question's cell. The right answer, or else every answer, must be among the options."""
    right: dict[str, set[str]] = defaultdict(set)
    given: dict[str, set[str]] = defaultdict(set)
    for slot in slots:
        for row in rows:
            if ";" in (title := row.get(slot.columns.get(ColumnRole.QUESTION)).strip()):
                right[title].update(_parts(row.get(slot.columns.get(ColumnRole.REFERENCE))))
                given[title].add(row.get(slot.columns[ColumnRole.ANSWER]))
    orders: dict[tuple[str, frozenset[str]], dict[str, list[str]]] = defaultdict(dict)
    for title in right:
        for text, options in _readings(title):
            orders[text, frozenset(options)][title] = options
    found: dict[str, ReportedChoice] = {}
    for (text, texts), by_title in sorted(orders.items(), key=lambda pair: -len(pair[1])):
        correct = sorted(set().union(*(right[title] for title in by_title)))
        answers = [_parts(answer) for title in by_title for answer in given[title]]
        evidence = set(correct) or set().union(*answers)
        if not evidence or not evidence <= texts or not found.keys().isdisjoint(by_title):
            continue
        several = any(len(parts) > 1 and set(parts) <= texts for parts in [correct, *answers])
        settings = settings_of({Setting.SEVERAL: several, Setting.SHUFFLE: len(by_title) > 1})
        credited = plain_options(
            [*map(escaped, next(iter(by_title.values())))], [*map(escaped, correct)], several
        )
        key = FileKey(FileKind.CHOICE, credited, settings)
        found |= dict.fromkeys(by_title, ReportedChoice(text, key))
    return found


def _parts(cell: str) -> list[str]:
    return [part for part in map(squeezed, re.split(r";\s", cell)) if part]


def _readings(title: str) -> Iterator[tuple[str, list[str]]]:
    colons = [match.start() for match in re.finditer(r":\s", title)]
    for at in islice(reversed(colons), MOST_COLONS):
        if len(options := _parts(title[at + 1 :])) > 1 and title[:at].strip():
            yield title[:at].strip(), options
