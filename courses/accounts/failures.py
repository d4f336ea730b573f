"""A failed OpenID Connect sign-in: a message for the person, and the cause for the log."""

import logging
import re
from typing import Any

from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)

PROVIDER_FAILED = _("Signing in with your institution did not work. Try again.")


def failed_sign_in(request: HttpRequest, cause: str, message: Any = PROVIDER_FAILED) -> HttpResponse:
    logger.warning("OpenID Connect sign-in failed: %s.", cause)
    messages.error(request, message)
    return redirect("account_login")


def cause_of_error(error: Exception) -> str:
    if not isinstance(error, OAuth2Error):
        return f"the provider gave no usable reply ({type(error).__name__}: {error})"
    if error.__cause__:
        return f"the ID token was refused ({error.__cause__})"
    # The message quotes the whole reply, which may hold a token or an address.
    code = re.search(r'"error":\s*"(\w{1,50})"', str(error))
    return f"the provider gave no token ({code[1] if code else 'no error code'})"


def cause_in_query(request: HttpRequest) -> str:
    """Anyone can write the query, so only a plain error code is taken from it."""
    if re.fullmatch(r"\w{1,50}", code := request.GET.get("error", "")):
        return f"the provider answered {code}"
    return "the reply is incomplete, too old, or for another browser"
