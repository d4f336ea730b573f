"""What a student's open page must know to keep up with the server."""

from hashlib import sha256
from typing import Any, Literal

from django.utils import timezone

from courses.answering.status import SubmissionStatus

# "before-due" and "late" occur only where late work is taken.
Phase = Literal["open", "before-due", "late", "time-up"]


def phase_of(status: SubmissionStatus) -> Phase:
    """The minute of grace is for requests on their way, so no page counts it."""
    due, until = status.deadline.due, status.writes_until
    if until and status.at >= until:
        return "time-up"
    if due and until and due < until:
        return "before-due" if status.at < due else "late"
    return "open"


def _digest(status: SubmissionStatus) -> str:
    """Changes whenever what a page says of deadlines, hand-ins and a language model does."""
    assignment, submission = status.assignment, status.submission
    moments = [
        status.deadline.due,
        status.writes_until,
        status.handed_in_at,
        submission.collected_at if submission else None,
        assignment.released_at,
        assignment.references_shown_at,
    ]
    times = [moment.timestamp() if moment else None for moment in moments]
    facts = (times, phase_of(status), status.may_write, status.minutes_allowed, assignment.late_penalty)
    sent_to = assignment.course.language_model_destination
    return sha256(repr((facts, sent_to)).encode()).hexdigest()[:16]


def page_state(status: SubmissionStatus) -> dict[str, Any]:
    """`seconds_left` counts to the end of the phase."""
    phase = phase_of(status)
    ends_at = status.deadline.due if phase == "before-due" else status.writes_until
    return {
        "digest": _digest(status),
        "phase": phase,
        "seconds_left": (ends_at - timezone.now()).total_seconds() if ends_at else None,
        "has_handed_in": status.is_handed_in_by_choice,
    }
