from celery import shared_task
from django.conf import settings


@shared_task
def sweep() -> None:
    """It returns at once: the calls have their own thread."""
    if settings.CHAT_SERVER:
        from grading.opinions.work import start_asking

        start_asking()
