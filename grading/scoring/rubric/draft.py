"""A first draft of a rubric, from a reference answer."""

import re
from decimal import Decimal

from grading.scoring.equality import wording_key
from grading.scoring.rubric.items import Rubric, RubricItem
from grading.scoring.rubric.splitting import pieces

SMALLEST_POINTS = Decimal("0.01")

_LINE_BULLET = re.compile(r"^[ \t]*(?:[-–*•▪◦]|\(?(?:\d{1,2}|[a-z])[.)])[ \t]+", re.MULTILINE)
_NUMBER_IN_LINE = re.compile(r"(?<!\S)\(?([1-9a-i])[.)] ")


def draft_rubric(reference: str, maximum: Decimal, step: Decimal = SMALLEST_POINTS) -> Rubric[Decimal]:
    """An item for each sentence and list item, with ids from 1. They share the points exactly."""
    listed = "\n".join(map(_one_entry_a_line, reference.splitlines()))
    plain = _LINE_BULLET.sub("", listed)
    texts = [" ".join(plain[start:end].split()).rstrip(".,;。；") for start, end in pieces(plain)]
    texts = [text for text in texts if any(map(str.isalnum, text))]
    statements = [text for text in texts if not text.endswith((":", "："))] or texts  # not the headings
    distinct = list({wording_key(text): text for text in statements}.values())
    shares = _shares(maximum, len(distinct), step)
    return Rubric([RubricItem(at + 1, text, shares[at]) for at, text in enumerate(distinct)], maximum)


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
