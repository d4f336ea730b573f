"""A platform's public keys, fetched again when they are old or lack the one that a launch names."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from courses.resubmission.locks import lock
from grading.lti.calls import CallFailed, call
from grading.models import Platform

TRUSTED_FOR = timedelta(hours=1)  # so that a key which the platform has withdrawn stops working
BETWEEN_FETCHES = timedelta(seconds=10)  # so that made-up key ids cannot flood the platform


def public_key(platform: Platform, key_id: str) -> dict[str, Any] | None:
    """Raises CallFailed if the key is unknown and the platform cannot be asked."""
    if key_id not in platform.public_keys or not _was_fetched_within(platform, TRUSTED_FOR):
        # A class that clicks at once waits for one fetch.
        with lock(f"platform-keys-{platform.pk}"):
            platform.refresh_from_db(fields=["public_keys", "keys_fetched_at"])
            if not _was_fetched_within(platform, BETWEEN_FETCHES):
                _fetch(platform, key_id)
    return platform.public_keys.get(key_id)


def _was_fetched_within(platform: Platform, period: timedelta) -> bool:
    now, then = timezone.now(), platform.keys_fetched_at
    return then is not None and now - period < then <= now


def _fetch(platform: Platform, key_id: str) -> None:
    try:
        platform.public_keys = _by_id(call(platform.origins, "GET", platform.keys_url).json())
    except CallFailed:
        if key_id not in platform.public_keys:
            raise
    finally:
        platform.keys_fetched_at = timezone.now()
        platform.save(update_fields=["public_keys", "keys_fetched_at"])


def _by_id(key_set: Any) -> dict[str, Any]:
    try:
        usable = [key for key in key_set["keys"] if key.get("kty") == "RSA" and "kid" in key]
        return {str(key["kid"]): {"kty": "RSA", "n": str(key["n"]), "e": str(key["e"])} for key in usable}
    except (AttributeError, KeyError, TypeError):
        raise CallFailed("unreadable") from None
