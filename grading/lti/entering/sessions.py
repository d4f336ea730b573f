"""Signing in at the end of a launch. The session opens only the courses that were launched in it."""

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from courses.access import ONLY_COURSES, Request, extend_limit, is_limited
from courses.accounts.views import SIGNED_OUT
from courses.models import Enrolment
from grading.lti.entering.steps import ask, data_for
from grading.lti.launches.identities import accounts_of, connect, give_account
from grading.lti.launches.launch import Launch

SIGNING_IN_FOR = "signing_in_for_launch"


def sign_in(request: Request, launch: Launch, place: Enrolment) -> HttpResponse | None:
    """A page, if the person must first answer a question."""
    user = place.user or give_account(launch, place)
    accounts = list(accounts_of(launch))
    if user not in accounts:
        otherwise = _("Ask your instructor to detach the account that has your place in the course.")
        return prove_account(request, launch, Enrolment.objects.filter(pk=place.pk), otherwise)
    if request.user != user:
        is_another = request.user.is_authenticated and request.user not in accounts
        if is_another and not data_for(request, "switch"):
            return ask(request, launch, "another_person", {"place": place})
        auth.login(request, user)
        request.session[ONLY_COURSES] = []
    extend_limit(request, place.course)
    return None


def prove_account(
    request: Request, launch: Launch, places: QuerySet[Enrolment], otherwise: str
) -> HttpResponse | None:
    """A page, until the person has signed in to the account of one of these places and connected it.

    It takes a fresh sign-in and then a yes: on a shared computer, an open session may be anyone's.
    """
    if data_for(request, "sign_in"):
        auth.logout(request)
        request.session.update({SIGNING_IN_FOR: launch.nonce, SIGNED_OUT: True})
        return redirect_to_login(f"{reverse('lti_resume')}?nonce={launch.nonce}")
    has_signed_in = (
        request.session.get(SIGNING_IN_FOR) == launch.nonce
        and request.user.is_authenticated
        and not is_limited(request)
    )
    is_proved = has_signed_in and places.filter(user=request.user).exists()
    if not (is_proved and data_for(request, "connect")):
        context = {"is_proved": is_proved, "is_other_account": has_signed_in and not is_proved}
        return ask(request, launch, "prove_account", context | {"otherwise": otherwise})
    try:
        connect(launch, request.user)
    except ValidationError as refusal:
        raise launch.refusal(refusal.messages[0]) from None
    return None
