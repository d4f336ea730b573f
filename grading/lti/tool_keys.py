"""The keys with which this site signs. They are rows, so that every process and every backup has them."""

from datetime import timedelta
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from grading.models import ToolKey

ALGORITHM = "RS256"
TOKEN_LIFETIME = timedelta(minutes=5)
STAYS_PUBLISHED = timedelta(days=7)


def current_key() -> ToolKey:
    """Made at first use. If two processes each make one, both are published."""
    return ToolKey.objects.filter(retired_at=None).order_by("pk").last() or rotate_key(retire=False)


@sensitive_variables()
def rotate_key(*, retire: bool = True) -> ToolKey:
    private = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = private.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = jwt.algorithms.RSAAlgorithm.to_jwk(private.public_key(), as_dict=True)
    with transaction.atomic():
        if retire:
            ToolKey.objects.filter(retired_at__lt=timezone.now() - STAYS_PUBLISHED).delete()
            ToolKey.objects.filter(retired_at=None).update(retired_at=timezone.now())
        return ToolKey.objects.create(private_pem=pem, public_jwk={"n": public["n"], "e": public["e"]})


def published_keys() -> QuerySet[ToolKey]:
    current_key()
    keys = ToolKey.objects.exclude(retired_at__lt=timezone.now() - STAYS_PUBLISHED)
    return keys.defer("private_pem").order_by("-pk")


def key_set() -> dict[str, Any]:
    common = {"kty": "RSA", "use": "sig", "alg": ALGORITHM}
    return {"keys": [common | {"kid": key.key_id} | key.public_jwk for key in published_keys()]}


def sign(claims: dict[str, Any]) -> str:
    key, now = current_key(), timezone.now()
    # A little in the past, for an LMS whose clock is behind.
    times = {"iat": now - timedelta(seconds=30), "exp": now + TOKEN_LIFETIME}
    return jwt.encode(claims | times, bytes(key.private_pem), ALGORITHM, headers={"kid": key.key_id})
