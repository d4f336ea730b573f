"""What an LMS fetches, and the page through which it registers."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from grading.lti.addresses import ToolAddresses
from grading.lti.calls import CallFailed
from grading.lti.framing import registered_origins, render_framed
from grading.lti.platforms.configuration import canvas_configuration
from grading.lti.platforms.registration import REGISTRATIONS, register_platform
from grading.lti.tool_keys import key_set
from grading.models.lti import origin_of


@login_not_required
@require_safe
def public_keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(key_set())


@login_not_required
@require_safe
def canvas(request: HttpRequest) -> HttpResponse:
    return JsonResponse(canvas_configuration(ToolAddresses.of(request)), json_dumps_params={"indent": 2})


@login_not_required
@require_GET
def register(request: HttpRequest, token: str) -> HttpResponse:
    url = request.GET.get("openid_configuration")
    named = REGISTRATIONS.take(token) if url else REGISTRATIONS.read(token)
    if not named:
        cause = _("This registration address is used or too old. Make a new one in Shortmark.")
        return render_framed(request, registered_origins(), "registration", {"cause": cause}, 410)
    origins = [origin_of(named["site_url"])]
    if not url:
        cause = _("Do not open this address yourself. Paste it in your LMS.")
        return render_framed(request, origins, "registration", {"cause": cause}, 400)
    try:
        register_platform(named, ToolAddresses.of(request), url, request.GET.get("registration_token", ""))
    except (CallFailed, ValidationError) as failure:
        REGISTRATIONS.store(token, named)  # so that the admin can try again
        cause = " ".join(failure.messages) if isinstance(failure, ValidationError) else str(failure)
        return render_framed(request, origins, "registration", {"cause": cause}, 400)
    return render_framed(request, origins, "registration", {})
