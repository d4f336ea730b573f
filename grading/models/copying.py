"""The report of students who share unusual wording. It stores places in their answers, and no text."""

from django.db import models

from courses.models import Answer
from grading.models.requested import RequestedReport


class CopyingReport(RequestedReport):
    made_at = models.DateTimeField(null=True)
    last_answer_id = models.BigIntegerField(default=0)  # any later answer is not in it
    pairs_left_out = models.PositiveIntegerField(default=0)


class SharedWording(models.Model):
    """Two students' answers to one question."""

    report = models.ForeignKey(CopyingReport, models.CASCADE, related_name="shared")
    rank = models.PositiveIntegerField()  # of the two students, the same in all their questions
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    other_answer = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    spans = models.JSONField()
    other_spans = models.JSONField()
