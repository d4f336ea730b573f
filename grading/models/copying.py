"""The report of students who share unusual wording. It stores places in their answers, and no text."""

from datetime import timedelta

from django.db import models

from courses.models import Answer, Assignment
from courses.models.leases import Leased


class CopyingReport(Leased):
    LEASE = timedelta(minutes=10)

    class Stage(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    state = models.CharField(max_length=7, choices=Stage, default=Stage.WAITING, db_index=True)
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
