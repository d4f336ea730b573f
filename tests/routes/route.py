from collections.abc import Callable
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

INSTRUCTOR = frozenset({"instructor"})
STAFF = INSTRUCTOR | {"assistant"}
STUDENT = frozenset({"student"})
MEMBERS = STAFF | STUDENT
ADMIN = frozenset({"admin"})
SIGNED_IN = MEMBERS | ADMIN | {"other_student", "other_instructor"}
ANYONE = SIGNED_IN | {"stranger"}


@dataclass(frozen=True)
class Route:
    """Who may use a route, and how to reach it."""

    allowed: frozenset[str]
    post_only: bool = False
    # Makes the rows that the route needs, and returns the URL arguments that the cast does not hold.
    prepare: Callable = lambda cast: {}


def patterns(resolver=None):
    """Every pattern in the URLconf."""
    for entry in (resolver or get_resolver()).url_patterns:
        yield from patterns(entry) if isinstance(entry, URLResolver) else [entry]
