from celery import shared_task
from django.utils import timezone

from courses.accounts.sessions import delete_expired_sessions
from courses.answering.actions.hand_ins import collect, overdue
from courses.figures.actions import delete_unused_figures
from courses.queue import wake

SLICE = 100  # hand-ins in one task


@shared_task
def sweep() -> None:
    """Hand in the saved drafts of students whose cut-off has passed, however long ago, and tidy up."""
    waiting = overdue(timezone.now())
    for assignment, enrolment_id in waiting[:SLICE]:
        collect(assignment, enrolment_id)
    if len(waiting) > SLICE:
        wake(sweep)
    delete_expired_sessions()
    delete_unused_figures(timezone.now())
