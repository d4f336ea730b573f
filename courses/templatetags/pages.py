"""Tags and filters that every template has."""

from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.translation import get_language

from courses.access import is_limited
from courses.points import round_points

register = template.Library()
register.filter(is_limited)


@register.filter
def points(value: Decimal | float | None) -> str:
    """2, 1.5 or 1,25: no trailing zeros, and the reader's decimal mark."""
    if value is None or value == "":
        return "–"
    return _points_in(get_language(), value)


@lru_cache(maxsize=10_000)
def _points_in(language: str, value: Decimal | float) -> str:
    """Remembered, since formatting is slow and a table repeats its figures."""
    return formats.number_format(f"{round_points(Decimal(str(value))).normalize():f}")


@register.filter
def when(moment: datetime | None) -> str:
    """A time in the course's zone, which it names."""
    if not moment:
        return "–"
    local = timezone.localtime(moment)
    text = f"{formats.date_format(local, 'j F Y')}, {local:%H:%M %Z}"
    return format_html('<time datetime="{}">{}</time>', local.isoformat(timespec="seconds"), text)


@register.simple_tag(takes_context=True)
def tab(context: Any, label: str, route: str, *args: object) -> str:
    url = reverse(route, args=args)
    if is_open_at(context, url):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


def is_open_at(context: Any, url: str) -> bool:
    """Whether the page has this address, or one below it. One that lies elsewhere names it in `tab_url`."""
    path = context.get("tab_url", context.request.path)
    is_root = url.rstrip("/").rpartition("/")[2].isdigit() or url.count("/") <= 2
    return path == url or (path.startswith(url) and not is_root)
