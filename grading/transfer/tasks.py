from celery import shared_task


@shared_task
def import_upload(upload_id: int) -> None:
    from grading.transfer import actions

    actions.run(upload_id)


@shared_task
def sweep() -> None:
    """Pick up an import whose message or worker was lost, and delete files that no one confirmed."""
    from grading.transfer import actions

    actions.sweep()
