"""A form sent after its session ended waits for its author. A cookie in that browser is its only key."""

from secrets import token_hex
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import csrf

from courses.models import User
from courses.resubmission import records
from courses.resubmission.tokens import HELD_FIELD, author_of, sent_fields


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if author := author_of(request):
            return _hold(request, author)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A held form is kept until its view has saved it or shown it again."""
        is_taken = response.status_code < 400 or response.status_code == 409
        if is_taken and hasattr(request, "csrf_processing_done") and request.POST.get(HELD_FIELD):
            _release(request, response)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again, in any tab, outdates the token of each page that was open."""
    is_from_elsewhere = reason.startswith(("Origin", "Referer"))
    needs_account = request.resolver_match and getattr(request.resolver_match.func, "login_required", True)
    if needs_account and not is_from_elsewhere and (author := author_of(request)):
        return _hold(request, author)
    return csrf.csrf_failure(request, reason)


def held_forms_of(request: HttpRequest) -> list[dict[str, Any]]:
    """The signed-in user's own. With no such cookie, this makes no query."""
    prefix, found = _cookie_prefix(request.user.pk), []
    for name, secret in request.COOKIES.items():
        if name.startswith(prefix) and (form := records.load(f"{prefix}{secret}")):
            found.append(form | {"secret": secret})
    return found


def _cookie_prefix(user_id: int | None) -> str:
    return f"held-form-{user_id}-"


def _hold(request: HttpRequest, author: User) -> HttpResponse:
    if request.FILES or any("password" in name for name in request.POST):
        messages.warning(request, _("You were signed out, so nothing was saved. Please try again."))
        return _after_sign_in(request, _page_of(request) or reverse("home"))
    if request.user.is_authenticated and request.user != author:
        messages.warning(request, _("This page was opened under another account. Nothing was saved."))
        response: HttpResponse = redirect("home")
    else:
        if not request.user.is_authenticated:
            messages.warning(request, _("You were signed out. Sign in again to save what you sent."))
        response = _after_sign_in(request, reverse("held_forms"))
    if HELD_FIELD not in request.POST:  # else it is held already
        _store(request, author, response)
    return response


def _store(request: HttpRequest, author: User, response: HttpResponse) -> None:
    prefix, secret = _cookie_prefix(author.pk), token_hex(16)
    form = {"action": request.get_full_path(), "page": _page_of(request), "fields": sent_fields(request)}
    records.store(f"{prefix}{secret}", form, author.pk)
    response.set_cookie(
        f"{prefix}{secret[:8]}",
        secret,
        max_age=records.LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _release(request: HttpRequest, response: HttpResponse) -> None:
    prefix = _cookie_prefix(request.user.pk)
    for name, secret in request.COOKIES.items():
        if name.startswith(prefix) and secret == request.POST[HELD_FIELD]:
            records.delete(f"{prefix}{secret}")
            response.delete_cookie(name)


def _page_of(request: HttpRequest) -> str:
    url = request.headers.get("Referer", "")
    return url if url_has_allowed_host_and_scheme(url, request.get_host()) else ""


def _after_sign_in(request: HttpRequest, url: str) -> HttpResponse:
    return redirect(url) if request.user.is_authenticated else redirect_to_login(url)
