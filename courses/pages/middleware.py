from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.defaults import bad_request

View = Callable[[HttpRequest], HttpResponse]

LONGEST_ADDRESS = 8000


def private_pages(get_response: View) -> View:
    """Keep pages from a shared computer's next user, and a course's time zone from the next request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):
            response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware


class UnfitInput:
    """Text that a database cannot take gets the 400 page, where no form has explained it beside a field."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = request.path + request.META.get("QUERY_STRING", "")
        if len(address) > LONGEST_ADDRESS or "\0" in address or "%00" in address:
            raise BadRequest("The address is too long, or holds a NUL.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_unfit = isinstance(error, DataError) or (
            isinstance(error, ValueError) and "NUL (0x00)" in str(error)
        )
        return bad_request(request, error) if is_unfit else None
