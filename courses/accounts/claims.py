"""What an OpenID Connect provider says about a person, in its user info and its ID token."""

from collections.abc import Collection
from typing import Any

from allauth.core.internal.datakit import parse_bool_safely
from django.core.exceptions import ValidationError
from django.core.validators import validate_email


class UnconfirmedAddress(Exception):
    """Its message is for the log, so it holds no address."""


def confirmed_address(reply: dict[str, Any], trusted_domains: Collection[str]) -> str:
    sources = [reply[name] for name in ("userinfo", "id_token") if reply.get(name)]
    if len({str(claims.get("sub")) for claims in sources}) > 1:
        raise UnconfirmedAddress("the user info and the ID token are about different people")
    address = next(filter(None, map(_address_in, sources)), "")
    if not address:
        raise UnconfirmedAddress("the provider sent no email address")
    is_confirmed = address.rpartition("@")[2] in trusted_domains
    for claims in sources:
        verified = claims.get("email_verified")
        if verified is None or _address_in(claims) not in (address, ""):
            continue
        if not parse_bool_safely(verified):
            raise UnconfirmedAddress("the provider says that email_verified is false")
        if _address_in(claims):
            is_confirmed = True
    if not is_confirmed:
        raise UnconfirmedAddress(
            "email_verified is missing, and the domain is not in SHORTMARK_OIDC_TRUSTED_DOMAINS"
        )
    return address


def _address_in(claims: dict[str, Any]) -> str:
    address = str(claims.get("email")).strip().lower()
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address
