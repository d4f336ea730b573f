from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters

from grading.lti.framing import registered_origins, render_framed
from grading.models import Platform


class LaunchRefused(Exception):
    """Its message names the cause, for the person who clicked."""

    def __init__(self, platform: Platform | None, message: str) -> None:
        super().__init__(message)
        self.platform = platform


def launch_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A step of a launch. It may have no cookie, so no account and no CSRF check. A refusal is a page."""

    @login_not_required
    @csrf_exempt
    @sensitive_post_parameters()
    @wraps(view)
    def step(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except LaunchRefused as refusal:
            origins = refusal.platform.origins if refusal.platform else registered_origins()
            return render_framed(request, origins, "refused", {"cause": str(refusal)}, 400)

    return step
