"""One HTTP call, limited in time and size, to the named address and no other."""

import time
from concurrent.futures import Future
from threading import Thread
from typing import Any

import requests
import urllib3

from grading.scoring.opinion.server import ChatError, ChatServer, Fault

MOST_BYTES = 256 * 1024
FAULTS = {
    401: Fault.WRONG_KEY,
    403: Fault.WRONG_KEY,
    404: Fault.NOT_FOUND,
    405: Fault.NOT_FOUND,
    408: Fault.TIMEOUT,
    402: Fault.BUSY,  # the account's credit is used up
    429: Fault.BUSY,
}


def post(server: ChatServer, body: dict[str, Any], deadline: float) -> bytes:
    """The timeout of `requests` is for each read, so a thread makes the call and this waits for it."""
    reply: Future[bytes] = Future()

    def call() -> None:
        try:
            reply.set_result(_post(server, body, deadline))
        except Exception as error:
            reply.set_exception(error)

    Thread(target=call, name="chat", daemon=True).start()
    try:
        return reply.result(deadline - time.monotonic())
    except (TimeoutError, requests.Timeout, urllib3.exceptions.ReadTimeoutError):
        raise ChatError(Fault.TIMEOUT) from None
    except requests.exceptions.SSLError:
        raise ChatError(Fault.CERTIFICATE) from None
    except (OSError, urllib3.exceptions.HTTPError):
        raise ChatError(Fault.UNREACHABLE) from None


def _post(server: ChatServer, body: dict[str, Any], deadline: float) -> bytes:
    def add_key(request: requests.PreparedRequest) -> requests.PreparedRequest:
        if server.key:
            request.headers["Authorization"] = f"Bearer {server.key}"
        return request

    with requests.Session() as session:
        session.trust_env = server.url.startswith("https:")  # a proxy could read plain http
        with session.post(
            f"{server.url}/chat/completions",
            json=body,
            auth=add_key,
            timeout=server.seconds,
            stream=True,
            allow_redirects=False,
            hooks={"response": _check_status},
        ) as response:
            content = b""
            while part := response.raw.read1(16_384, decode_content=True):
                content += part
                if len(content) > MOST_BYTES:
                    raise ChatError(Fault.TOO_LARGE)
                if time.monotonic() > deadline:
                    raise ChatError(Fault.TIMEOUT)
            return content


def _check_status(response: requests.Response, **options: Any) -> None:
    """As a hook, since `requests` reads the whole body of a redirect even when it follows none."""
    status = response.status_code
    if status < 300:
        return
    response.close()
    by_class = {3: Fault.REDIRECT, 4: Fault.REJECTED}.get(status // 100, Fault.SERVER_ERROR)
    raise ChatError(FAULTS.get(status, by_class), wait_seconds=_wait_of(response))


def _wait_of(response: requests.Response) -> float | None:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return None
