from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.actions.accounts import account_for
from courses.models import User

_MISMATCH = _("The username, address or password is not right.")
_DEACTIVATED = _("This account is deactivated. Ask an admin.")
PROVIDER_FAILED = _("Signing in with your institution did not work. Try again.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _MISMATCH,
        "username_password_mismatch": _MISMATCH,
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count guesses at one password together, under any of its names. A new password starts afresh."""
        name = credentials["username"]
        user = User.objects.filter(Q(username__iexact=name) | Q(email=name.lower())).first()
        super().pre_authenticate(request, username=f"{user.pk} {user.password}" if user else name)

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
        address = next((each.email for each in sociallogin.email_addresses if each.verified), None)
        if not address:
            _refuse(request, _("Your institution did not confirm your email address. Ask an admin."))
        user = account_for(address)
        if not user:
            message = _("No course has %(address)s on its list. Ask your instructor to add it.")
            _refuse(request, message % {"address": address})
        # Institutions give a leaver's address to someone new.
        if user.socialaccount_set.filter(provider=sociallogin.account.provider).exists():  # type: ignore[attr-defined]
            _refuse(request, _("Someone else has signed in with this address before. Ask an admin."))
        sociallogin.connect(request, user)

    def on_authentication_error(self, request: HttpRequest, *details: Any, **more: Any) -> None:
        _refuse(request, PROVIDER_FAILED)


def _refuse(request: HttpRequest, reason: Any) -> NoReturn:
    messages.error(request, reason)
    raise ImmediateHttpResponse(redirect("account_login"))
