from celery import shared_task

from grading.transfer import actions


@shared_task
def import_upload(upload_id: int) -> None:
    actions.run(upload_id)


@shared_task
def sweep() -> None:
    """Pick up an import whose message or worker was lost, and delete files that no one confirmed."""
    actions.sweep()
