"""Each task imports its work when it runs, so that beat and a starting server load no numerical library."""

from celery import shared_task

from courses.queue import wake


@shared_task
def score() -> None:
    """Do the most urgent slice of pending work, and wake workers for the rest."""
    from grading.pipeline.work import work_once

    work_once(wake_worker=lambda: wake(score))


@shared_task
def sweep() -> None:
    """Pick up what a lost message, a dead worker or a new encoder left to do."""
    from grading.pipeline.work import look_for_work

    if look_for_work():
        wake(score)
