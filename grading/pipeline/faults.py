"""One bad answer must not cost the others their suggestions."""

import logging
import traceback
from collections.abc import Callable, Sequence
from typing import TypeVar

logger = logging.getLogger(__name__)

ATTEMPTS = 3
Item = TypeVar("Item")
Result = TypeVar("Result")


def log_failure(error: Exception) -> None:
    """An error's message may quote an answer, so only its kind and place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Scoring failed with %s:\n%s", type(error).__name__, place)


def each_or_none(
    compute: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
) -> list[Result | None]:
    """The result for each item, or None for one that fails three times by itself."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return list(compute(items))
        except Exception as error:
            if len(items) > 1:
                half = len(items) // 2
                return each_or_none(compute, items[:half]) + each_or_none(compute, items[half:])
            if attempt == ATTEMPTS:
                log_failure(error)
    return [None] * len(items)
