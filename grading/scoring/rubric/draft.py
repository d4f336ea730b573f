"""A first draft of a rubric, from a reference answer."""

import re
from collections.abc import Sequence
from decimal import Decimal

from grading.scoring.equality import wording_key
from grading.scoring.rubric.items import ItemInput, Rubric
from grading.scoring.rubric.splitting import pieces

SMALLEST_POINTS = Decimal("0.01")
SHORTEST_WRAPPED = 50  # characters; a shorter line was ended on purpose

_LINE_BULLET = re.compile(r"^[ \t]*(?:[-–*•▪◦]|\(?(?:\d{1,2}|[a-z])[.)])[ \t]+", re.MULTILINE)
_NUMBER_IN_LINE = re.compile(r"(?<!\S)\(?([1-9a-i])[.)] ")


def draft_rubric(reference: str, maximum: Decimal, step: Decimal = SMALLEST_POINTS) -> Rubric[Decimal]:
    """An item for each sentence and list item, with ids from 1. They share the points exactly."""
    listed = "\n".join(map(_one_entry_a_line, _unwrapped_lines(reference)))
    plain = _LINE_BULLET.sub("", listed)
    texts = [" ".join(plain[start:end].split()).rstrip(".,;。；") for start, end in pieces(plain)]
    texts = [text for text in texts if any(map(str.isalnum, text))]
    statements = [text for text in texts if not text.endswith((":", "："))] or texts  # not the headings
    distinct = list({wording_key(text): text for text in statements}.values())
    return even_rubric(distinct, maximum, step)


def even_rubric(texts: Sequence[str], maximum: Decimal, step: Decimal) -> Rubric[Decimal]:
    shares = _shares(maximum, len(texts), step)
    return Rubric([ItemInput(at + 1, text, shares[at]) for at, text in enumerate(texts)], maximum)


def _unwrapped_lines(text: str) -> list[str]:
    """Text pasted from a slide or a PDF has line ends in the middle of its sentences."""
    lines: list[str] = []
    for line in text.splitlines():
        if lines and _continues(lines[-1], line):
            lines[-1] += " " + line
        else:
            lines.append(line)
    return lines


def _continues(before: str, line: str) -> bool:
    """A small letter tells nothing unless this writer starts with capitals."""
    before = _LINE_BULLET.sub("", before).strip()
    if len(before) < SHORTEST_WRAPPED or not before[0].isupper() or before.endswith(":"):
        return False
    return line.lstrip()[:1].islower() and not _LINE_BULLET.match(line)


def _one_entry_a_line(line: str) -> str:
    """Break up "1) this 2) that". Only a count from 1 or from a is a list: "is set to 1. Then" is none."""
    labels = "".join(_NUMBER_IN_LINE.findall(line))
    if len(labels) > 1 and ("123456789".startswith(labels) or "abcdefghi".startswith(labels)):
        return _NUMBER_IN_LINE.sub("\n", line)
    return line


def _shares(maximum: Decimal, count: int, step: Decimal) -> list[Decimal]:
    """As even as can be, in whole steps if there are enough of those. The first get what is left over."""
    if not count:
        return []
    if not step or maximum < count * step:
        step = SMALLEST_POINTS
    each, extra = divmod(int(maximum // step), count)
    shares = [step * (each + (at < extra)) for at in range(count)]
    shares[-1] += maximum - sum(shares)
    return shares
