"""Asking for opinions and for a rubric's draft, and checking what comes back."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from grading.scoring.opinion import prompts
from grading.scoring.opinion.client import ChatClient
from grading.scoring.opinion.server import ChatError, Fault, Usage
from grading.scoring.rubric.items import points_of
from grading.scoring.types import QuestionInput

ATTEMPTS = 3
LONGEST_WAIT = 60  # seconds that `ask_each` waits for a busy server
PASSING = (Fault.BUSY, Fault.SERVER_ERROR, Fault.TIMEOUT)


class Opinion(NamedTuple):
    credit: float
    reason: str
    ticked: frozenset[int]  # the ids of the rubric's items
    usage: Usage


class DraftedItems(NamedTuple):
    texts: list[str]
    usage: Usage


def ask(client: ChatClient, question: QuestionInput, language: str, answer: str) -> Opinion:
    """One answer's opinion, or a ChatError."""
    reply, usage = client.complete(prompts.marking_prompt(question, language, answer))
    try:
        ticked = _ticked(reply, question)
        credit = _credit(reply["percent"]) if prompts.asks_for_percent(question) else 1.0
        if question.rubric:
            credit = min(credit, points_of(question.rubric, ticked))
        return Opinion(credit, _sentence(reply["reason"]), ticked, usage)
    except (KeyError, TypeError, ValueError):
        raise ChatError(Fault.INVALID, usage) from None


def ask_each(
    client: ChatClient, question: QuestionInput, language: str, answers: Iterable[str]
) -> Iterator[tuple[str, Opinion | ChatError]]:
    """For commands: each distinct text, in order. Once the server fails for good, the rest get that error."""
    outage: list[ChatError] = []

    def ask_patiently(answer: str) -> Opinion | ChatError:
        attempt = 0
        while not outage:
            try:
                return ask(client, question, language, answer)
            except ChatError as error:
                attempt += 1
                wait = attempt if error.wait_seconds is None else error.wait_seconds
                if error.fault not in PASSING or attempt == ATTEMPTS or wait > LONGEST_WAIT:
                    if error.fault.is_of_the_server:
                        outage.append(ChatError(error.fault, Usage(calls=0)))
                    return error
                time.sleep(wait)
        return outage[0]

    distinct = list(dict.fromkeys(answers))
    with ThreadPoolExecutor(client.server.concurrency) as pool:
        yield from zip(distinct, pool.map(ask_patiently, distinct), strict=True)


def ask_for_items(client: ChatClient, question: QuestionInput, language: str) -> DraftedItems:
    """The texts of a rubric's items, or a ChatError."""
    reply, usage = client.complete(prompts.drafting_prompt(question, language))
    items = reply.get("items")
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        texts = [text for text in dict.fromkeys(map(_sentence, items)) if any(map(str.isalnum, text))]
        if texts:
            return DraftedItems(texts[: prompts.MOST_DRAFTED], usage)
    raise ChatError(Fault.INVALID, usage)


def _ticked(reply: dict[str, Any], question: QuestionInput) -> frozenset[int]:
    items = prompts.items_to_tick(question)
    ticks = {item.id: reply["ticks"][str(number)] for number, item in enumerate(items, 1)}
    if not all(isinstance(tick, bool) for tick in ticks.values()):
        raise TypeError
    return frozenset(item for item, tick in ticks.items() if tick)


def _credit(percent: object) -> float:
    """0.8 is refused: it may mean 80%."""
    if isinstance(percent, bool) or not isinstance(percent, int | float):
        raise TypeError
    if not 0 <= percent <= 100 or 0 < percent < 1:
        raise ValueError
    return percent / 100


def _sentence(text: object) -> str:
    """One line that any database can store."""
    if not isinstance(text, str):
        raise TypeError
    printable = "".join(each if each.isprintable() or each in "\u200c\u200d" else " " for each in text)
    return " ".join(printable.split())[: prompts.MOST_CHARACTERS]
