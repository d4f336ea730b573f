"""Where a suggestion must stay out of sight."""

from courses.access import Request

BLIND = "marks_blind"  # a key of the session


def marks_blind(request: Request) -> bool:
    return bool(request.session.get(BLIND))
