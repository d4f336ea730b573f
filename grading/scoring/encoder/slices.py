"""Token vectors take over a kilobyte each, so texts are read a bounded amount at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

CHARACTERS_AT_ONCE = 30_000


def slices(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    some, size = [], 0
    for item in items:
        some.append(item)
        size += characters(item)
        if size >= CHARACTERS_AT_ONCE:
            yield some
            some, size = [], 0
    if some:
        yield some
