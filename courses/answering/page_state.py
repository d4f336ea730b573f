"""What a student's open page must know to keep up with the server."""

from hashlib import sha256
from typing import Any, Literal

from django.utils import timezone

from courses.answering.standing import Standing

# "before-due" and "late" occur only where late work is taken.
Phase = Literal["open", "before-due", "late", "time-up"]


def phase_of(standing: Standing) -> Phase:
    """The minute of grace is for requests on their way, so no page counts it."""
    due, until = standing.deadline.due, standing.writes_until
    if until and standing.at >= until:
        return "time-up"
    if due and until and due < until:
        return "before-due" if standing.at < due else "late"
    return "open"


def _digest(standing: Standing) -> str:
    """Changes whenever what a page says of deadlines and hand-ins does."""
    assignment, submission = standing.assignment, standing.submission
    moments = [
        standing.deadline.due,
        standing.writes_until,
        standing.handed_in_at,
        submission.collected_at if submission else None,
        assignment.released_at,
        assignment.references_shown_at,
    ]
    times = [moment.timestamp() if moment else None for moment in moments]
    facts = (times, phase_of(standing), standing.may_write, standing.minutes_allowed, assignment.late_penalty)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def page_state(standing: Standing) -> dict[str, Any]:
    """`seconds_left` counts to the end of the phase."""
    phase = phase_of(standing)
    ends_at = standing.deadline.due if phase == "before-due" else standing.writes_until
    return {
        "digest": _digest(standing),
        "phase": phase,
        "seconds_left": (ends_at - timezone.now()).total_seconds() if ends_at else None,
        "has_handed_in": standing.is_handed_in_by_choice,
    }
