"""The limit on wrong passwords. Unlike allauth's, it writes nothing for a right one."""

import hashlib
import time
from collections.abc import Callable

from django.core.cache import cache
from django.db.models import Q

from courses.models import User
from courses.resubmission.locks import lock

MOST_GUESSES, SECONDS = 10, 5 * 60


class TooManyGuesses(Exception):
    pass


def limiting_guesses(name: str, check_password: Callable[[], User | None]) -> User | None:
    """Guesses at one password count together, under any of its names. A new password starts afresh."""
    owner = User.objects.filter(Q(username__iexact=name) | Q(email=name.lower())).values_list(
        "pk", "password"
    )
    digest = hashlib.sha256(repr(owner.first() or name.lower()).encode()).hexdigest()
    key = f"wrong-passwords-{digest}"
    with lock(key):  # or guesses sent at once would all pass
        now = time.time()
        recent = [then for then in cache.get(key, []) if abs(now - then) < SECONDS]
        if len(recent) >= MOST_GUESSES:
            raise TooManyGuesses
        user = check_password()
        if not user:
            cache.set(key, [*recent, now], SECONDS)
        return user
