"""Storage that cannot be read from the database or a backup, since its secrets are not kept there."""

import json
import zlib
from base64 import urlsafe_b64encode
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from courses.models import SealedRecord

# As long as a session, so that no page can be sent again once its reply is forgotten.
LIFETIME = timedelta(seconds=settings.SESSION_COOKIE_AGE)


def _digest(secret: str) -> str:
    return salted_hmac("sealed record digest", secret, algorithm="sha256").hexdigest()


def _cipher(secret: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("sealed record key", secret, algorithm="sha256").digest()))


def store(secret: str, value: dict[str, Any], user_id: int | None) -> None:
    content = _cipher(secret).encrypt(zlib.compress(json.dumps(value).encode()))
    SealedRecord.objects.create(digest=_digest(secret), user_id=user_id, content=content)


def load(secret: str) -> dict[str, Any] | None:
    record = SealedRecord.objects.filter(digest=_digest(secret)).first()
    if not record:
        return None
    return json.loads(zlib.decompress(_cipher(secret).decrypt(bytes(record.content))))


def delete(secret: str) -> bool:
    """True for only one of those who try at once."""
    deleted, _kinds = SealedRecord.objects.filter(digest=_digest(secret)).delete()
    return bool(deleted)


def delete_expired_records() -> None:
    expired = SealedRecord.objects.filter(created_at__lt=timezone.now() - LIFETIME)
    if expired.exists():  # on SQLite, even an empty deletion would wait for the one writer's lock
        expired.delete()
