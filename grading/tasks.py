from celery import shared_task


@shared_task
def score() -> None:
    """Do the most urgent slice of pending work."""


@shared_task
def sweep() -> None:
    """Pick up what a lost message left behind."""
