"""One HTTP call, limited in time and size, to the named address and no other."""

from typing import Any

import requests
import urllib3

from grading.http_limits import ReplyTooLarge, by_deadline, read_body, retry_after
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
    try:
        return by_deadline(lambda: _post(server, body, deadline), deadline)
    except TimeoutError:
        raise ChatError(Fault.TIMEOUT) from None
    except ReplyTooLarge:
        raise ChatError(Fault.TOO_LARGE) from None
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
            return read_body(response, MOST_BYTES, deadline)


def _check_status(response: requests.Response, **options: Any) -> None:
    """As a hook, since `requests` reads the whole body of a redirect even when it follows none."""
    status = response.status_code
    if status < 300:
        return
    response.close()
    by_class = {3: Fault.REDIRECT, 4: Fault.REJECTED}.get(status // 100, Fault.SERVER_ERROR)
    raise ChatError(FAULTS.get(status, by_class), wait_seconds=retry_after(response))
