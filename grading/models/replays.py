from datetime import timedelta

from django.db import models

from courses.models import Assignment
from courses.models.leases import Leased


class Replay(Leased):
    """An assignment's marking, played again with its marks hidden until read. It stores only counts."""

    LEASE = timedelta(minutes=10)

    class Phase(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    state = models.CharField(max_length=7, choices=Phase, default=Phase.WAITING, db_index=True)
    percent_done = models.PositiveSmallIntegerField(default=0)
    available = models.PositiveIntegerField(default=0)  # more than `answers` if those are a sample
    answers = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    copied = models.PositiveIntegerField(default=0)  # equal to one that was read
    accepted = models.PositiveIntegerField(default=0)
    off = models.PositiveIntegerField(default=0)
