from django.urls import reverse

from grading.copying.actions import make_report
from grading.models import CopyingReport


def make_waiting_reports():
    for report_id in CopyingReport.unattended().values_list("pk", flat=True):
        make_report(report_id)


def open_report(page, assignment):
    """From Submissions to the finished report, which arrives without a reload."""
    page.goto(reverse("submissions", args=[assignment.pk]))
    page.get_by_role("link", name="Look for copied answers").click()
    page.get_by_role("button", name="Compare the answers").click()
    page.get_by_text("Comparing the answers").wait_for()
    make_waiting_reports()
    page.get_by_role("button", name="Compare again").wait_for()
