from typing import Any

from django import template
from django.urls import reverse

from courses.models import Assignment
from courses.templatetags.pages import is_open_at
from grading.marks.progress import Progress
from grading.overview.steps import steps_done

register = template.Library()


@register.inclusion_tag("grading/overview/steps.html", takes_context=True)
def assignment_steps(context: Any, assignment: Assignment, progress: Progress | None) -> dict[str, object]:
    steps = []
    for step, is_done in steps_done(assignment, progress).items():
        urls = [reverse(route, args=[assignment.pk]) for route in (step.route, *step.other_routes)]
        is_current = any(is_open_at(context, url) for url in urls)
        steps.append({"label": step.label, "url": urls[0], "is_done": is_done, "is_current": is_current})
    return {"steps": steps}
