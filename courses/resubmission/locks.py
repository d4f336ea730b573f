"""A lock that all web processes share, and that a killed process cannot leave behind."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Lock
from weakref import WeakValueDictionary

from django.db import Error, connection

_thread_locks: WeakValueDictionary[int, Lock] = WeakValueDictionary()
_guard = Lock()


def lock(name: str) -> AbstractContextManager[object]:
    number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    if connection.vendor == "postgresql":
        return _advisory_lock(number)
    with _guard:  # a site on SQLite is one process
        return _thread_locks.setdefault(number, Lock())


@contextmanager
def _advisory_lock(number: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [number])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection has let go already
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
