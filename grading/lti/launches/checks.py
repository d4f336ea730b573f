"""Whether a launch is what it says: the checks of the LTI Security Framework, each with its cause."""

import time
from typing import Any

import jwt
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from grading.lti.calls import CallFailed
from grading.lti.launches.launch import LAUNCHES, Launch, active_platform
from grading.lti.launches.platform_keys import public_key
from grading.lti.launches.refusals import LaunchRefused
from grading.lti.names import ACTIVITY_MESSAGE, CLAIM, VERSION
from grading.lti.tickets import Tickets
from grading.lti.tool_keys import ALGORITHM
from grading.models import Platform
from grading.models.lti import origin_of

OLDEST = 10 * 60  # seconds, for a state and for a token
CLOCK_LEEWAY = 60
LONGEST_TOKEN = 100_000
USED_NONCES = Tickets("used nonce", LAUNCHES.lifetime)
_STATE_SALT = "LTI state"


def new_state(platform: Platform, nonce: str) -> str:
    """Signed and not stored, so that a visitor cannot fill the database."""
    return signing.dumps([platform.pk, nonce], salt=_STATE_SALT)


def read_state(state: str) -> tuple[Platform, str]:
    try:
        platform_id, nonce = signing.loads(state, salt=_STATE_SALT, max_age=OLDEST)
    except signing.SignatureExpired:
        raise LaunchRefused(None, _("This launch is too old. Open the activity again.")) from None
    except signing.BadSignature:
        message = _("This launch did not begin here. Open the activity in your LMS, with LTI 1.3.")
        raise LaunchRefused(None, message) from None
    return active_platform(platform_id), nonce


def accept_launch(platform: Platform, nonce: str, token: str) -> Launch:
    launch = Launch(platform, _signed_claims(platform, token))
    _check_recipient(launch, nonce)
    _check_deployment(launch)
    _check_message(launch)
    try:
        with transaction.atomic():
            USED_NONCES.store(nonce, {})
            launch.keep()
    except IntegrityError:
        raise launch.refusal(_("This launch was used already. Open the activity again.")) from None
    return launch


def _signed_claims(platform: Platform, token: str) -> dict[str, Any]:
    clock = _("The launch is too old, or the clock of the LMS or of Shortmark is wrong.")
    try:
        key = public_key(platform, jwt.get_unverified_header(token[:LONGEST_TOKEN]).get("kid", ""))
        if not key:
            message = _("The LMS does not publish the key that signed this launch. Try again in a minute.")
            raise LaunchRefused(platform, message)
        claims = jwt.decode(
            token[:LONGEST_TOKEN],
            jwt.PyJWK(key, ALGORITHM),
            [ALGORITHM],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCK_LEEWAY,
            options={"require": ["iat", "exp"]},
        )
    except CallFailed as failure:
        message = _("The keys of the LMS could not be fetched. %(cause)s") % {"cause": failure}
    except (jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
        message = _("The signature of the launch is not right.")
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        message = clock
    except jwt.InvalidIssuerError:
        message = _("The launch names another issuer than the registered LMS.")
    except jwt.InvalidAudienceError:
        message = _("The launch is meant for another tool: its client ID is not the registered one.")
    except jwt.MissingRequiredClaimError as error:
        message = _lacks(error.claim)
    except (jwt.PyJWTError, ValueError):
        message = _("The launch could not be read.")
    else:
        if time.time() - int(claims["iat"]) <= OLDEST:
            return claims
        message = clock
    raise LaunchRefused(platform, message)


def _lacks(claim: str) -> str:
    return _("The LMS did not send “%(claim)s”. Tell your admin.") % {"claim": claim}


def _check_recipient(launch: Launch, nonce: str) -> None:
    audience, client_id = launch.claims["aud"], launch.platform.client_id
    has_several = isinstance(audience, list) and len(audience) > 1
    if launch.claims.get("azp", None if has_several else client_id) != client_id:
        raise launch.refusal(
            _("The launch is meant for another tool: its client ID is not the registered one.")
        )
    if launch.nonce != nonce:
        raise launch.refusal(_("The launch answers another request: its nonce is not the one that was sent."))


def _check_deployment(launch: Launch) -> None:
    if not launch.deployment_id:
        raise launch.refusal(_lacks("deployment_id"))
    deployment, _is_new = launch.platform.deployments.get_or_create(
        lms_id=launch.deployment_id, defaults={"is_accepted": False}
    )
    if not deployment.is_accepted:
        message = _("An admin of Shortmark must first accept the deployment “%(id)s”, under Administration.")
        raise launch.refusal(message % {"id": launch.deployment_id})


def _check_message(launch: Launch) -> None:
    is_known = launch.is_deep_linking or launch.text(CLAIM + "message_type") == ACTIVITY_MESSAGE
    if not is_known or launch.text(CLAIM + "version") != VERSION:
        raise launch.refusal(_("Shortmark takes only activities and deep linking, with LTI 1.3."))
    if not launch.subject:
        raise launch.refusal(
            _("The LMS did not say who you are. Sign in to it, and open the activity again.")
        )
    if not launch.context_id:
        raise launch.refusal(_("Open Shortmark from inside a course of your LMS."))
    if not launch.is_deep_linking and not launch.resource_link_id:
        raise launch.refusal(_lacks("resource_link"))
    if launch.is_deep_linking and origin_of(launch.return_url) not in launch.platform.origins:
        raise launch.refusal(str(CallFailed("elsewhere", detail=origin_of(launch.return_url) or "–")))
