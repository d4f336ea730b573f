"""This site's addresses, as an LMS is told them."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from courses.accounts.links import absolute


@dataclass(frozen=True)
class ToolAddresses:
    login: str
    launch: str
    deep_linking: str
    keys: str
    canvas: str

    @classmethod
    def of(cls, request: HttpRequest) -> "ToolAddresses":
        routes = ("lti_login", "lti_launch", "lti_choose", "lti_keys", "lti_canvas")
        return cls(*(absolute(request, reverse(route)) for route in routes))
