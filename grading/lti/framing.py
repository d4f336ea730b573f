"""The only pages that may be framed: those that an LMS shows inside its own."""

from collections.abc import Iterable
from typing import Any

from csp.constants import HEADER, NONE
from csp.utils import build_policy
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grading.models import Platform


def render_framed(
    request: HttpRequest, origins: Iterable[str], name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A page that these origins may frame. It can count on no cookie, and must set none."""
    response = render(request, f"grading/lti/{name}.html", context, status=status)
    # As a header, so that the stored reply to a repeated form has it too.
    response[HEADER] = build_policy(replace={"frame-ancestors": sorted(origins) or [NONE]})
    response["Cross-Origin-Opener-Policy"] = "unsafe-none"  # some LMSs wait for a window that they opened
    response.xframe_options_exempt = True  # type: ignore[attr-defined]
    return response


def registered_origins() -> set[str]:
    """For a refusal that cannot tell which LMS it is in."""
    return {origin for platform in Platform.objects.all() for origin in platform.origins}
