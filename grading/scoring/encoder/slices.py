"""Token vectors take over a kilobyte each, so texts are read a bounded amount at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

CHARACTERS_AT_ONCE = 30_000


def slices(
    items: Iterable[T], size_of: Callable[[T], int], most: int = CHARACTERS_AT_ONCE
) -> Iterator[list[T]]:
    some, size = [], 0
    for item in items:
        some.append(item)
        size += size_of(item)
        if size >= most:
            yield some
            some, size = [], 0
    if some:
        yield some
