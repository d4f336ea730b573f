"""Where a text's sentences and list items stand."""

import re
from collections.abc import Iterator

from grading.scoring.words import tokens

Span = tuple[int, int]

FEWEST_WORDS = 4  # a shorter piece, such as a heading, is read with the next
LONGEST = 400  # characters; a longer run is cut at a space

_BREAK = re.compile(
    r"""
      (?<=[.!?;؟।]) (?<!\b\w\.\w\.) (?<!\bvs\.) (?<!\bcf\.) \s  # but not after e.g.
    | (?<=[。！？；])
    | [\r\n]
    """,
    re.VERBOSE,
)
_TRIMMED = re.compile(rf"\S(?:.{{0,{LONGEST - 2}}}\S)?(?!\S)|\S{{1,{LONGEST}}}", re.DOTALL)


def pieces(text: str) -> Iterator[Span]:
    """Whatever stands between two ends of a sentence or of a line, without the spaces around it."""
    start = 0
    for end in [*(match.end() for match in _BREAK.finditer(text)), len(text)]:
        for match in _TRIMMED.finditer(text, start, end):
            yield match.span()
        start = end


def sentence_spans(text: str) -> list[Span]:
    """In order, and together they hold the whole text. A blank has one, which is empty."""
    spans: list[Span] = []
    words = FEWEST_WORDS  # in the last span
    for start, end in pieces(text):
        if words < FEWEST_WORDS and end - spans[-1][0] <= 2 * LONGEST:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
            words = 0
        words += len(tokens(text[start:end]))
    if words < FEWEST_WORDS and len(spans) > 1:
        spans[-2:] = [(spans[-2][0], spans[-1][1])]
    return spans or [(0, 0)]
