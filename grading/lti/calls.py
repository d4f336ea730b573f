"""Every call to an LMS. None may be made inside a transaction: it can take `TIMEOUT` seconds."""

import hashlib
import json
import secrets
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

import requests
import urllib3
from django.core.cache import cache
from django.utils.translation import gettext as _

from grading.http_limits import ReplyTooLarge, by_deadline, read_body, retry_after
from grading.lti.tool_keys import sign
from grading.models import Platform
from grading.models.lti import origin_of

TIMEOUT = 15.0  # seconds for a whole call, with its redirects
LARGEST_REPLY = 20 * 2**20
MOST_REDIRECTS = 3
MOST_PAGES = 1000


class CallFailed(Exception):
    """Its message names the cause, for an instructor or an admin.

    `cause` names it for storing: elsewhere, off, timeout, unreachable, too_large, unreadable, endless,
    token or status. The last two come with the LMS's `status` and the start of its reply.
    """

    def __init__(
        self, cause: str, status: int | None = None, detail: str = "", retry_after: float = 0
    ) -> None:
        self.cause, self.status, self.detail, self.retry_after = cause, status, detail, retry_after
        super().__init__(explain_failure(cause, status, detail))

    @property
    def is_temporary(self) -> bool:
        status = self.status or 0
        return self.cause in ("timeout", "unreachable") or status in (408, 429) or status >= 500


def explain_failure(cause: str, status: int | None = None, detail: str = "") -> str:
    wordings = {
        "elsewhere": _("The address %(detail)s does not belong to the registered LMS."),
        "off": _("An admin has switched this LMS off."),
        "timeout": _("The LMS did not answer in time."),
        "unreachable": _("The LMS could not be reached (%(detail)s)."),
        "too_large": _("The reply of the LMS is too large."),
        "unreadable": _("The reply of the LMS could not be read."),
        "endless": _("The LMS keeps sending Shortmark to another page."),
        "token": _("The LMS refused to give Shortmark access (status %(status)s). %(detail)s"),
        "status": _("The LMS answered with status %(status)s. %(detail)s"),
    }
    return (wordings[cause] % {"status": status, "detail": detail}).strip()


@dataclass(frozen=True)
class LmsReply:
    status: int
    body: bytes
    location: str
    next_url: str
    retry_after: float  # seconds, or 0 if it names none

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise CallFailed("unreadable") from None


def call(origins: Collection[str], method: str, url: str, **request: Any) -> LmsReply:
    """One request to one of these origins, with the arguments of `requests`. Any status but 2xx fails."""
    deadline = time.monotonic() + TIMEOUT
    for _redirect in range(MOST_REDIRECTS + 1):
        if origin_of(url) not in origins:
            raise CallFailed("elsewhere", detail=origin_of(url) or url[:100])
        reply = _send_by(deadline, method, url, request)
        if 200 <= reply.status < 300:
            return reply
        # Any other redirect would turn a POST into a GET, whose success would mean nothing.
        if not (reply.location and (reply.status in (307, 308) or (method == "GET" and reply.status < 400))):
            raise CallFailed("status", reply.status, _start_of(reply.body), reply.retry_after)
        url = reply.location
    raise CallFailed("endless")


def _start_of(body: bytes) -> str:
    text = " ".join(body[:1000].decode(errors="replace").replace("\0", "").split())
    return "" if text.startswith("<") else text[:200]


def _send_by(deadline: float, method: str, url: str, request: dict[str, Any]) -> LmsReply:
    try:
        return by_deadline(lambda: _send(deadline, method, url, request), deadline)
    except TimeoutError:
        raise CallFailed("timeout") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        raise CallFailed("unreachable", detail=type(error).__name__) from None
    except ReplyTooLarge:
        raise CallFailed("too_large") from None


def _send(deadline: float, method: str, url: str, request: dict[str, Any]) -> LmsReply:
    with requests.Session() as session:
        session.headers["User-Agent"] = "Shortmark"
        # Otherwise `requests` reads the whole body of a redirect, even one that it does not follow.
        session.get_redirect_target = lambda resp: None  # type: ignore[method-assign]
        with session.request(method, url, timeout=TIMEOUT, stream=True, **request) as response:
            body = read_body(response, LARGEST_REPLY, deadline)
    targets = response.headers.get("Location"), response.links.get("next", {}).get("url")
    location, next_url = (urljoin(url, target) if target else "" for target in targets)
    return LmsReply(response.status_code, body, location, next_url, retry_after(response) or 0)


def call_service(
    platform: Platform,
    scopes: Collection[str],
    method: str,
    url: str,
    *,
    accept: str = "application/json",
    content_type: str = "application/json",
    body: Any = None,
) -> LmsReply:
    """A call with an access token. If the LMS no longer takes the stored one, a new one is tried."""
    if not platform.is_active:
        raise CallFailed("off")

    def call_with(token: str) -> LmsReply:
        headers = {"Authorization": f"Bearer {token}", "Accept": accept}
        if body is not None:
            headers["Content-Type"] = content_type
        return call(platform.origins, method, url, headers=headers, json=body)

    if token := cache.get(_token_name(platform, scopes)):
        try:
            return call_with(token)
        except CallFailed as failure:
            if failure.status != 401:
                raise
    return call_with(_new_access_token(platform, scopes))


def service_pages(platform: Platform, scopes: Collection[str], url: str, *, accept: str) -> Iterator[Any]:
    """The JSON of each page, following the Link header."""
    seen: set[str] = set()
    while url:
        if url in seen or len(seen) == MOST_PAGES:
            raise CallFailed("endless")
        seen.add(url)
        reply = call_service(platform, scopes, "GET", url, accept=accept)
        yield reply.json()
        url = reply.next_url


def _token_name(platform: Platform, scopes: Collection[str]) -> str:
    parts = [platform.pk, platform.issuer, platform.client_id, platform.token_url, sorted(scopes)]
    return "lti-token-" + hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _new_access_token(platform: Platform, scopes: Collection[str]) -> str:
    assertion = {
        "iss": platform.client_id,
        "sub": platform.client_id,
        "aud": platform.token_audience or platform.token_url,
        "jti": secrets.token_urlsafe(),
    }
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": sign(assertion),
        "scope": " ".join(sorted(scopes)),
    }
    try:
        granted = call(platform.origins, "POST", platform.token_url, data=form).json()
        token, seconds = str(granted["access_token"]), int(granted.get("expires_in", 3600))
    except CallFailed as failure:
        if not failure.status:
            raise
        raise CallFailed("token", failure.status, failure.detail, failure.retry_after) from None
    except (KeyError, TypeError, ValueError, OverflowError):
        raise CallFailed("unreadable") from None
    cache.set(_token_name(platform, scopes), token, min(seconds, 3600) - 60)
    return token
