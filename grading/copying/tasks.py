from celery import shared_task

from courses.queue import wake
from grading.copying.actions import make_report
from grading.models import CopyingReport


@shared_task
def make_copying_report(report_id: int) -> None:
    make_report(report_id)


@shared_task
def sweep() -> None:
    for report_id in CopyingReport.unattended().values_list("pk", flat=True):
        wake(make_copying_report, report_id)
