from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from grading.lti.tool_keys import key_set


@login_not_required
@require_safe
def public_keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(key_set())
