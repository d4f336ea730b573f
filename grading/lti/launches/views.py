"""The OpenID Connect steps of a launch. They use no cookie: browsers keep those from an LMS's frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from grading.lti.addresses import ToolAddresses
from grading.lti.framing import render_framed
from grading.lti.launches.checks import accept_launch, new_state, read_state
from grading.lti.launches.launch import active_platform, nonce_of
from grading.lti.launches.refusals import LaunchRefused, launch_view
from grading.models import Platform
from grading.models.lti import new_token

HINTS = ("login_hint", "lti_message_hint")


@launch_view
@require_http_methods(["GET", "POST"])
def login(request: HttpRequest) -> HttpResponse:
    """Gives the browser its secret. A framed activity first moves to a window of its own, for its session."""
    sent = request.POST or request.GET
    platform = _platform_of(sent.get("iss", ""), sent.get("client_id", ""))
    secret, tool = new_token(), ToolAddresses.of(request)
    nonce = nonce_of(secret)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": tool.launch,
        "state": new_state(platform, nonce),
        "nonce": nonce,
    } | {name: sent[name] for name in HINTS if name in sent}
    url = platform.authorization_url
    context = {
        "secret": secret,
        "nonce": nonce,
        "next_url": url + ("&" if "?" in url else "?") + urlencode(query),
        "stays_framed": sent.get("target_link_uri", "").endswith(reverse("lti_choose")),
        "sent": [(name, sent[name]) for name in ("iss", "client_id", *HINTS) if name in sent],
    }
    return render_framed(request, platform.origins, "login", context)


def _platform_of(issuer: str, client_id: str) -> Platform:
    named = Platform.objects.filter(issuer=issuer)
    found = list((named.filter(client_id=client_id) if client_id else named).values_list("pk", flat=True))
    if not found:
        raise LaunchRefused(None, _("This LMS is not registered in Shortmark. Tell your admin."))
    if len(found) > 1:
        raise LaunchRefused(
            None, _("The LMS did not send “%(claim)s”. Tell your admin.") % {"claim": "client_id"}
        )
    return active_platform(found[0])


@launch_view
def launch(request: HttpRequest) -> HttpResponse:
    platform, nonce = read_state(request.POST.get("state", ""))
    if error := request.POST.get("error"):
        cause = f"{error} {request.POST.get('error_description', '')}".strip()[:200]
        message = _("The LMS refused the launch (%(cause)s). Open the activity again.") % {"cause": cause}
        raise LaunchRefused(platform, message)
    accept_launch(platform, nonce, request.POST.get("id_token", ""))
    return render_framed(request, platform.origins, "resume", {"nonce": nonce})


@launch_view
@require_safe
def resume(request: HttpRequest) -> HttpResponse:
    """The way back from signing in."""
    return render(request, "grading/lti/resume.html", {"nonce": request.GET.get("nonce", "")})
