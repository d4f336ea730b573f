"""What the next page says of an action."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import ngettext


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """If an action refuses, leave the block and say why on the next page."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


def say_marked(request: HttpRequest, count: int) -> None:
    text = ngettext("%(count)s answer was marked.", "%(count)s answers were marked.", count)
    messages.success(request, text % {"count": count})
