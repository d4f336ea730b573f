"""What the next page says of an action."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import ngettext


def say_marked(request: HttpRequest, count: int) -> None:
    text = ngettext("%(count)s answer was marked.", "%(count)s answers were marked.", count)
    messages.success(request, text % {"count": count})
