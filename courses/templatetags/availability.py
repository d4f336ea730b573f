from typing import Any

from django import template
from django.utils import timezone

from courses.deadlines import anyone_still_open, deadline_of
from courses.models import Assignment
from courses.models.assignments import MAX_MINUTES

register = template.Library()


@register.inclusion_tag("courses/authoring/availability.html")
def availability(assignment: Assignment) -> dict[str, Any]:
    """Whether the class can answer, with an instructor's buttons to open, extend and close."""
    now, deadline = timezone.now(), deadline_of(assignment)
    has_ended = deadline.cut_off is not None and deadline.cut_off <= now
    return {
        "assignment": assignment,
        "deadline": deadline,
        "has_opened": assignment.has_opened(now),
        "has_ended": has_ended,
        "can_close": not has_ended or (assignment.extensions.exists() and anyone_still_open(assignment)),
        "is_closed_by_hand": assignment.closed_at is not None and assignment.closed_at <= now,
        "max_minutes": MAX_MINUTES,
    }
