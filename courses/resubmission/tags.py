"""Tags that every template has."""

from typing import Any

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from courses.resubmission.held_forms import held_forms_of
from courses.resubmission.tokens import AUTHOR_FIELD, sign_author

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Any) -> str:
    """Django's own tag, and whose page this is."""
    token_field, user = CsrfTokenNode().render(context), context.get("user")
    if not (token_field and user and user.is_authenticated):
        return token_field
    author = sign_author(user.pk, str(context["csrf_token"]))
    return format_html('{}<input type="hidden" name="{}" value="{}">', token_field, AUTHOR_FIELD, author)


register.filter(held_forms_of)
