from typing import Any

from django import template

from courses.models import Assignment
from courses.models.assignments import MAX_MINUTES
from courses.submissions.availability import availability_of

register = template.Library()


@register.inclusion_tag("courses/submissions/availability_state.html")
def availability_state(assignment: Assignment) -> dict[str, Any]:
    """Whether the class can answer, and until when."""
    return {"assignment": assignment, "availability": availability_of(assignment)}


@register.inclusion_tag("courses/submissions/availability.html")
def availability(assignment: Assignment, is_next_step: bool = False) -> dict[str, Any]:
    """The same, with an instructor's buttons to open, extend and close."""
    return availability_state(assignment) | {"max_minutes": MAX_MINUTES, "is_next_step": is_next_step}
