"""Limits of time and size for a call to another server, which `requests` does not keep by itself."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

import requests
import urllib3

LONGEST_WAIT = 86_400  # seconds, that a server can ask for

Reply = TypeVar("Reply")


class ReplyTooLarge(Exception):
    pass


def by_deadline(call: Callable[[], Reply], deadline: float) -> Reply:
    """In a thread, because the timeout of `requests` starts again with each byte. Raises TimeoutError."""
    reply: Future[Reply] = Future()

    def run() -> None:
        try:
            reply.set_result(call())
        except Exception as error:
            reply.set_exception(error)

    Thread(target=run, name="call", daemon=True).start()
    try:
        return reply.result(deadline - time.monotonic())
    except (requests.Timeout, urllib3.exceptions.ReadTimeoutError):
        raise TimeoutError from None


def read_body(response: requests.Response, most_bytes: int, deadline: float) -> bytes:
    """Of a request with `stream=True`."""
    body = bytearray()
    while part := response.raw.read1(2**16, decode_content=True):
        body += part
        if len(body) > most_bytes:
            raise ReplyTooLarge
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def retry_after(response: requests.Response) -> float | None:
    """The seconds to wait, which a server may give as a date."""
    header = response.headers.get("Retry-After", "")
    try:
        return urllib3.Retry(retry_after_max=LONGEST_WAIT).parse_retry_after(header)
    except (urllib3.exceptions.InvalidHeader, ValueError):
        return None
