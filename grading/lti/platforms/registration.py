"""Dynamic registration. An admin names the LMS first, so no visitor chooses which server is called."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from courses.models import User
from grading.lti.addresses import ToolAddresses
from grading.lti.calls import CallFailed, call
from grading.lti.names import TOOL_CONFIGURATION
from grading.lti.platforms.configuration import registration_request
from grading.lti.platforms.forms import PlatformForm
from grading.lti.tickets import Tickets
from grading.models import Platform
from grading.models.lti import new_token, origin_of

REGISTRATIONS = Tickets("registration", timedelta(days=1))
PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"
# Hosted Canvas registers tools at its issuer, and not at the school's own address.
HOSTED_CANVAS = {f"https://canvas{stage}.instructure.com" for stage in ("", ".beta", ".test")}


def new_registration_token(admin: User, name: str, site_url: str) -> str:
    token = new_token()
    REGISTRATIONS.store(token, {"name": name, "site_url": site_url}, admin.pk)
    return token


def register_platform(named: dict[str, str], tool: ToolAddresses, url: str, lms_token: str) -> Platform:
    """`named` is what the admin typed. Raises ValidationError or CallFailed."""
    origins = {origin_of(named["site_url"]), *HOSTED_CANVAS}
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {lms_token}"} if lms_token else {})
    offered = _object(call(origins, "GET", url, headers=headers).json())
    issuer = str(offered.get("issuer", ""))
    if not (origin_of(issuer) == origin_of(url) and url.startswith(issuer.rstrip("/") + "/")):
        raise ValidationError(
            _("The LMS calls itself “%(issuer)s”, which is not its address.") % {"issuer": issuer[:200]}
        )
    is_canvas = _object(offered.get(PLATFORM_CONFIGURATION, {})).get("product_family_code") == "canvas"
    body = registration_request(tool, is_canvas=is_canvas)
    endpoint = str(offered.get("registration_endpoint", ""))
    registered = _object(call(origins, "POST", endpoint, headers=headers, json=body).json())
    told = {
        "issuer": issuer,
        "client_id": registered.get("client_id"),
        "deployments": _object(registered.get(TOOL_CONFIGURATION, {})).get("deployment_id"),
        "authorization_url": offered.get("authorization_endpoint"),
        "token_url": offered.get("token_endpoint"),
        "keys_url": offered.get("jwks_uri"),
        "token_audience": None if is_canvas else offered.get("authorization_server"),
    }
    form = PlatformForm(named | told)
    if not form.is_valid():
        raise ValidationError([f"{field.label}: {field.errors[0]}" for field in form if field.errors])
    return form.save()


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise CallFailed("unreadable")
    return value
