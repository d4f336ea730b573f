from django import template
from django.utils.safestring import mark_safe

register = template.Library()


@register.filter
def markdown(text: str) -> str:
    from courses.pages.markup import to_html  # its libraries would slow every command's start

    return mark_safe(to_html(text))


@register.filter
def inline_markdown(text: str) -> str:
    from courses.pages.markup import to_inline_html

    return mark_safe(to_inline_html(text))
