"""A form that is sent again from the same page acts once, and gets the first reply."""

import hashlib
import logging
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.utils import timezone

from courses.pages.middleware import View
from courses.resubmission import records
from courses.resubmission.locks import lock
from courses.resubmission.tokens import CSRF_FIELD, HELD_FIELD, sent_fields

logger = logging.getLogger(__name__)

# Sessions and the count of failed sign-ins are not ours: writing them is no act.
WRITES_OUR_TABLE = re.compile(r'(INSERT|UPDATE|DELETE) [A-Z ]*"(courses|grading)_')
BROWSER_COOKIES = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]


def act_once(get_response: View) -> View:
    """Lies outside the session and CSRF middleware, since signing in changes the cookies of both."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or len(request.POST.get(CSRF_FIELD, "")) != CSRF_TOKEN_LENGTH:
            return get_response(request)
        secret = _fingerprint(request)
        with lock(f"form-{secret}"):
            if reply := records.load(secret):
                return _replay(reply) if _is_same_session(request, reply) else redirect("home")
            writes = WriteDetector()
            with connection.execute_wrapper(writes):
                response = get_response(request)
            if writes.found and _has_succeeded(request, response):
                _remember(secret, request, response)
            return response

    return middleware


class WriteDetector:
    found = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        self.found = self.found or bool(WRITES_OUR_TABLE.match(sql))
        return execute(sql, *arguments)


def _fingerprint(request: HttpRequest) -> str:
    page = request.POST.get(HELD_FIELD) or request.POST[CSRF_FIELD]
    digest = hashlib.sha256(repr([page, request.get_full_path(), sent_fields(request)]).encode())
    for _name, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _has_succeeded(request: HttpRequest, response: HttpResponse) -> bool:
    was_refused = any(message.level == messages.ERROR for message in messages.get_messages(request))
    return response.status_code < 400 and not response.streaming and not was_refused


def _remember(secret: str, request: HttpRequest, response: HttpResponse) -> None:
    before = {name: request.COOKIES.get(name, "") for name in BROWSER_COOKIES}
    reply = {
        "status": response.status_code,
        "headers": dict(response.headers),
        "content": response.content.decode("latin-1"),
        "set_cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "cookies_before": before,
        "cookies_after": before | {name: cookie.value for name, cookie in response.cookies.items()},
    }
    try:
        records.store(secret, reply, request.user.pk)
    except DatabaseError:  # the act is done, so it must not be reported as a failure
        logger.exception("A reply could not be stored.")


def _is_same_session(request: HttpRequest, reply: dict[str, Any]) -> bool:
    """Back and resend must show nothing to the next user of a shared computer."""
    before, after = reply["cookies_before"], reply["cookies_after"]
    if any(request.COOKIES.get(name, "") not in (before[name], after[name]) for name in BROWSER_COOKIES):
        return False
    session_key = after[settings.SESSION_COOKIE_NAME]
    return not session_key or Session.objects.filter(pk=session_key, expire_date__gt=timezone.now()).exists()


def _replay(reply: dict[str, Any]) -> HttpResponse:
    """The cookies carry the success message, and a new session."""
    headers = reply["headers"]
    if "Location" in headers:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], headers=headers)
    else:
        response = HttpResponse(reply["content"].encode("latin-1"), headers=headers)
    response.status_code = reply["status"]
    for cookie in reply["set_cookies"]:
        response.cookies.load(cookie)
    return response
