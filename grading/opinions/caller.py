"""One turn of calls to the server, by the worker that holds the site's lease."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta
from threading import Semaphore
from typing import Any, TypeVar

from django.utils import timezone

from grading.models import ChatState
from grading.opinions import usage
from grading.scoring.opinion.client import ChatClient
from grading.scoring.opinion.server import ONE_CALL, ChatError

TURN_SECONDS = 5  # then no more calls start, and another course has its turn
FIRST_PAUSE = 5  # seconds, doubled with each failed turn in a row
LONGEST_PAUSE = 600

Item = TypeVar("Item")


class Caller:
    def __init__(self, state: ChatState, client: ChatClient) -> None:
        self.state, self.client = state, client
        self.outages: list[ChatError] = []
        self.had_reply = False

    def call_each(
        self, call: Callable[[Item], Any], items: Iterable[Item], course_id: int | None
    ) -> Iterator[tuple[Item, Any]]:
        """Each result, or its ChatError, as it arrives. `call` runs in threads, so it makes no query."""
        waiting, concurrency = deque(items), self.client.server.concurrency
        running: dict[Future[Any], Item] = {}
        calls_left = Semaphore(usage.calls_left())
        take_call = self.client.allows_second_call = lambda: calls_left.acquire(blocking=False)
        ends_at = time.monotonic() + TURN_SECONDS
        with ThreadPoolExecutor(concurrency) as pool:
            while True:
                if not self.renew_lease() or self.outages or time.monotonic() > ends_at:
                    waiting.clear()
                while waiting and len(running) < concurrency and take_call():
                    usage.count(ONE_CALL, course_id)  # first, since the worker may stop before the reply
                    item = waiting.popleft()
                    running[pool.submit(call, item)] = item
                if not running:
                    return
                for future in wait(running, TURN_SECONDS, FIRST_COMPLETED).done:
                    result = self.result_of(future)
                    usage.count(result.usage._replace(calls=result.usage.calls - 1), course_id)
                    yield running.pop(future), result

    def result_of(self, future: Future[Any]) -> Any:
        try:
            result = future.result()
        except ChatError as error:
            if error.fault.is_of_the_server:
                self.outages.append(error)
                return error
            result = error
        self.had_reply = True
        return result

    def renew_lease(self) -> bool:
        """False if another worker has taken over."""
        until = self.state.leased_until
        is_fresh = until is not None and until > timezone.now() + ChatState.LEASE * 2 / 3
        return is_fresh or self.state.renew_lease()

    def finish(self) -> None:
        """Let go of the lease. After a fault of the server, no one calls it for a while."""
        failures = 0 if self.had_reply else self.state.failures
        health: dict[str, object] = {}
        if self.outages:
            asked = max(error.wait_seconds or 0 for error in self.outages)
            seconds = max(asked, min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(failures, 10)))
            until = timezone.now() + timedelta(seconds=seconds)
            health = {"fault": self.outages[0].fault, "failures": failures + 1, "paused_until": until}
        elif self.had_reply:
            health = {"fault": "", "failures": 0, "paused_until": None}
        self.state.end_lease(attempts=0, **health)
