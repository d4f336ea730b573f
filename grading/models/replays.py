from django.db import models

from grading.models.requested import RequestedReport


class Replay(RequestedReport):
    """An assignment's marking, played again with its marks hidden until read. It stores only counts."""

    percent_done = models.PositiveSmallIntegerField(default=0)
    available = models.PositiveIntegerField(default=0)  # more than `answers` if those are a sample
    answers = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    copied = models.PositiveIntegerField(default=0)  # equal to one that was read
    accepted = models.PositiveIntegerField(default=0)
    off = models.PositiveIntegerField(default=0)
