"""The chat-completions protocol: a prompt goes out, and a JSON object comes back."""

import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from grading.scoring.opinion.server import ONE_CALL, ChatError, ChatServer, Fault, Usage
from grading.scoring.opinion.transport import post

MOST_TOKENS = 2000  # a model that reasons first spends most of them on that


class Prompt(NamedTuple):
    shared: str  # first, and the same in many calls, so that a server can cache it
    own: str
    fields: dict[str, Any]  # the JSON schema of each field of the reply


def object_schema(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


class ChatClient:
    """Threads may share one."""

    def __init__(self, server: ChatServer) -> None:
        self.server = server
        self.takes_options = True
        self.allows_second_call: Callable[[], bool] = lambda: True  # a site has a limit

    def complete(self, prompt: Prompt) -> tuple[dict[str, Any], Usage]:
        """A server that rejects the schema or another option is asked again with the messages alone."""
        deadline = time.monotonic() + self.server.seconds
        messages = [{"role": "system", "content": prompt.shared}, {"role": "user", "content": prompt.own}]
        plain = {"model": self.server.model, "messages": messages}
        if not self.takes_options:
            return _read(post(self.server, plain, deadline))
        try:
            return _read(post(self.server, plain | _options(prompt), deadline))
        except ChatError as error:
            if error.fault != Fault.REJECTED:
                raise
        if not self.allows_second_call():
            raise ChatError(Fault.BUSY)
        try:
            reply, usage = _read(post(self.server, plain, deadline))
        except ChatError as error:
            error.usage = error.usage._replace(calls=2)
            raise
        self.takes_options = False
        return reply, usage._replace(calls=2)


def _options(prompt: Prompt) -> dict[str, Any]:
    schema = {"name": "reply", "strict": True, "schema": object_schema(prompt.fields)}
    return {
        "temperature": 0,
        "max_tokens": MOST_TOKENS,
        "response_format": {"type": "json_schema", "json_schema": schema},
    }


def _read(content: bytes) -> tuple[dict[str, Any], Usage]:
    usage = ONE_CALL
    try:
        completion = json.loads(content)
        counts = completion.get("usage") or {}
        usage = Usage(1, _count(counts.get("prompt_tokens")), _count(counts.get("completion_tokens")))
        choice = completion["choices"][0]
        if choice["message"].get("refusal") or choice.get("finish_reason") == "content_filter":
            raise ChatError(Fault.REFUSED, usage)
        if choice.get("finish_reason") == "length":
            raise ChatError(Fault.CUT_OFF, usage)
        # With no schema to hold it, a model may think aloud first, and put the object in a code fence.
        text = choice["message"]["content"].rpartition("</think>")[2]
        return json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False), usage
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ChatError(Fault.INVALID, usage) from None


def _count(tokens: object) -> int:
    return tokens if isinstance(tokens, int) and 0 <= tokens <= 10_000_000 else 0
