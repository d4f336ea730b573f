from functools import partial
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.accounts.actions import account_for
from courses.accounts.claims import UnconfirmedAddress, confirmed_address
from courses.accounts.failures import cause_in_query, cause_of_error, failed_sign_in
from courses.accounts.guesses import TooManyGuesses, limiting_guesses
from courses.models import User

_MISMATCH = _("The username, address or password is not right.")
_DEACTIVATED = _("This account is deactivated. Ask an admin.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _MISMATCH,
        "username_password_mismatch": _MISMATCH,
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        try:
            return limiting_guesses(
                credentials["username"], partial(super().authenticate, request, **credentials)
            )
        except TooManyGuesses:
            raise self.validation_error("too_many_login_attempts") from None

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        messages.error(request, _DEACTIVATED)
        return redirect("account_login")

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *more: Any, **named: Any
    ) -> None:
        """Signing in or out speaks for itself."""
        if template.endswith("password_changed.txt"):
            messages.success(request, _("Your password is changed."))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")


class ProviderAdapter(DefaultSocialAccountAdapter):
    """OpenID Connect. With no sign-up, an identity gets in by an address that its provider has verified."""

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        return sociallogin.user  # names come from the enrolment

    @transaction.atomic
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.is_existing:
            return
        trusted_domains = sociallogin.provider.app.settings["trusted_domains"]
        try:
            address = confirmed_address(sociallogin.account.extra_data, trusted_domains)
        except UnconfirmedAddress as error:
            message = _("Your institution did not confirm your email address. Ask an admin.")
            _refuse(request, str(error), message)
        user = account_for(address)
        if not user:
            message = _("No course has %(address)s on its list. Ask your instructor to add it.")
            _refuse(request, "no account or course has the address", message % {"address": address})
        # Institutions give a leaver's address to someone new.
        if user.socialaccount_set.filter(provider=sociallogin.account.provider).exists():  # type: ignore[attr-defined]
            message = _("Someone else has signed in with this address before. Ask an admin.")
            _refuse(request, f"account {user.pk} has the address, and belongs to another identity", message)
        sociallogin.connect(request, user)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **details: Any
    ) -> None:
        cause = cause_of_error(exception) if exception else cause_in_query(request)
        raise ImmediateHttpResponse(failed_sign_in(request, cause))


def _refuse(request: HttpRequest, cause: str, message: Any) -> NoReturn:
    raise ImmediateHttpResponse(failed_sign_in(request, cause, message))
