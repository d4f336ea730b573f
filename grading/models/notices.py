from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models import Assignment
from courses.models.leases import Leased


class ResultsWatch(Leased):
    """When a worker next looks at a released assignment for news. It is never given up."""

    LEASE = timedelta(minutes=2)

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="watch")
    due_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)  # the last request
    digest = models.CharField(max_length=64, blank=True)  # of what the last look read
    latest_regrade = models.PositiveBigIntegerField(default=0)  # the id of the last that staff heard of
    is_quiet = models.BooleanField(default=False)  # the next look only records what is there
