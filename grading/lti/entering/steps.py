"""What each page on the way has in common. Its forms name their step, and hand on the launch's secret."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from grading.lti.framing import render_framed
from grading.lti.launches.launch import Launch


def data_for(request: HttpRequest, step: str) -> QueryDict | None:
    return request.POST if request.POST.get("step") == step else None


def ask(request: HttpRequest, launch: Launch, name: str, context: dict[str, Any]) -> HttpResponse:
    context = context | {"launch": launch, "secret": request.POST["launch"]}
    if launch.is_deep_linking:
        return render_framed(request, launch.platform.origins, name, context)
    return render(request, f"grading/lti/{name}.html", context)
