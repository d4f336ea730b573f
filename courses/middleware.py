from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

View = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: View) -> View:
    """Keep pages from a shared computer's next user, and a course's time zone from the next request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):
            response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware
