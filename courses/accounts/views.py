"""Signing in and out, and one's own account."""

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.openid_connect.views import callback
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.i18n import set_language
from requests import RequestException

from courses.access import Request
from courses.accounts import mail
from courses.accounts.failures import cause_of_error, failed_sign_in

SIGNED_OUT = "signed_out"
DISCOVERY_ERRORS = (RequestException, KeyError)  # the provider is down, or its configuration lacks an entry


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    request.session[SIGNED_OUT] = True
    return redirect("account_login")


@login_not_required
@require_POST
def sign_in_with_provider(request: HttpRequest) -> HttpResponse:
    # The provider still knows whoever signed out here, and would let the browser's next user in as them.
    ask_again = {"prompt": "login"} if request.session.get(SIGNED_OUT) else {}
    for provider in get_adapter().list_providers(request):
        try:
            return provider.redirect(request, "login", get_next_redirect_url(request), auth_params=ask_again)
        except DISCOVERY_ERRORS as error:
            return failed_sign_in(request, cause_of_error(error))
    return failed_sign_in(request, "SHORTMARK_OIDC_ISSUER is not set")


@login_not_required
def back_from_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    if not any(provider.sub_id == provider_id for provider in get_adapter().list_providers(request)):
        return failed_sign_in(request, "the redirect address does not end with the provider's host name")
    try:
        return callback(request, provider_id)
    except DISCOVERY_ERRORS as error:
        return failed_sign_in(request, cause_of_error(error))


def account(request: Request) -> HttpResponse:
    if "emails" in request.POST:
        request.user.wants_emails = request.POST["emails"] == "on"
        request.user.save(update_fields=["wants_emails"])
        return redirect("account")
    return render(request, "account/account.html", {"has_mail": mail.is_set_up()})


@login_not_required
def choose_language(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        mail.remember_language(request.user, request.POST.get("language", ""))
    return set_language(request)


def change_password(request: Request) -> HttpResponse:
    return allauth.password_change(request) if request.user.has_usable_password() else redirect("account")


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    return allauth.PasswordResetView.as_view(extra_context={"has_mail": mail.is_set_up()})(request)
