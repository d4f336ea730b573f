from decimal import Decimal

from courses.templatetags.pages import points


def percent(value: Decimal | None) -> str:
    return "–" if value is None else f"{points(value)}%"
