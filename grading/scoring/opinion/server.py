"""The server that a site names, and the ways in which a call to it fails. No message quotes the key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlsplit

PREFIX = "SHORTMARK_LLM_"


class Fault(StrEnum):
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    TIMEOUT = "timeout"
    BUSY = "busy"  # 429
    SERVER_ERROR = "server-error"
    WRONG_KEY = "wrong-key"
    NOT_FOUND = "not-found"  # the address or the model
    REDIRECT = "redirect"
    REJECTED = "rejected"  # such as a text that is too long for the model
    REFUSED = "refused"
    CUT_OFF = "cut-off"
    TOO_LARGE = "too-large"
    INVALID = "invalid"

    @property
    def is_of_the_server(self) -> bool:
        """Whether a call about another answer would probably fail too."""
        return self not in (Fault.REJECTED, Fault.REFUSED, Fault.CUT_OFF, Fault.TOO_LARGE, Fault.INVALID)


class Usage(NamedTuple):
    calls: int = 1
    tokens_in: int = 0
    tokens_out: int = 0


ONE_CALL = Usage()


class ChatError(Exception):
    """It holds none of the server's own words, which may quote the key or an answer."""

    def __init__(self, fault: Fault, usage: Usage = ONE_CALL, wait_seconds: float | None = None) -> None:
        super().__init__(fault.value)
        self.fault, self.usage, self.wait_seconds = fault, usage, wait_seconds


@dataclass(frozen=True)
class ChatServer:
    url: str  # up to, and without, /chat/completions
    model: str
    key: str = field(default="", repr=False)
    seconds: float = 60  # for a whole call
    concurrency: int = 4
    calls_a_day: int = 10_000


def server_from(environment: Mapping[str, str]) -> ChatServer | None:
    """None unless one is named. A ValueError says which variable is wrong."""
    url, model, key = (environment.get(PREFIX + name, "").strip() for name in ("URL", "MODEL", "KEY"))
    if not url:
        return None
    if not _is_plain_address(url):
        raise ValueError(
            f"{PREFIX}URL must be like https://llm.example.edu/v1, with no password and no question mark. "
            f"A key goes in {PREFIX}KEY."
        )
    if not 0 < len(model) <= 200:
        raise ValueError(f"{PREFIX}MODEL must be the model's name on that server, in up to 200 characters.")
    if not (key.isascii() and key.isprintable()):
        raise ValueError(f"{PREFIX}KEY must be one line of ASCII characters.")
    return ChatServer(
        url.rstrip("/").removesuffix("/chat/completions"),
        model,
        key,
        _number(environment, "SECONDS", int(ChatServer.seconds), most=300),
        _number(environment, "CONCURRENCY", ChatServer.concurrency, most=32),
        _number(environment, "CALLS_A_DAY", ChatServer.calls_a_day, most=10_000_000),
    )


def _is_plain_address(url: str) -> bool:
    """Pages show the address, so it may hold no secret."""
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and len(url) <= 300 and not set("@?# ") & set(url)


def _number(environment: Mapping[str, str], name: str, default: int, most: int) -> int:
    text = environment.get(PREFIX + name, "").strip() or str(default)
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ValueError(f"{PREFIX}{name} must be a whole number from 1 to {most}.")
    return int(text)
