"""What every template has: Django's {% csrf_token %}, extended to say whose page it is."""

from functools import cached_property
from typing import Any

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html_join

from courses.resubmission.held_forms import held_forms_of
from courses.resubmission.tokens import AUTHOR_FIELD, CSRF_FIELD, sign_author

register = template.Library()
register.filter(held_forms_of)


class PageTokens:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        token, user = get_token(self.request), getattr(self.request, "user", None)
        if user and user.is_authenticated:
            return [(CSRF_FIELD, token), (AUTHOR_FIELD, sign_author(user.pk, token))]
        return [(CSRF_FIELD, token)]

    def __str__(self) -> str:
        return self.fields[0][1]


def page_tokens(request: HttpRequest) -> dict[str, PageTokens]:
    """A context processor. `csrf_token` is the one variable that Django hands on to inclusion tags."""
    return {"csrf_token": PageTokens(request)}


@register.simple_tag(takes_context=True)
def csrf_token(context: Any) -> str:
    fields = context["csrf_token"].fields if "csrf_token" in context else []
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)
