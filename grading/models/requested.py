from datetime import timedelta
from typing import Self

from django.db import models

from courses.models import Assignment
from courses.models.leases import Leased


class RequestedReport(Leased):
    """What a worker finds out about one assignment, on request."""

    LEASE = timedelta(minutes=10)

    class Stage(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    state = models.CharField(max_length=7, choices=Stage, default=Stage.WAITING, db_index=True)

    class Meta:
        abstract = True

    @classmethod
    def request(cls, assignment: Assignment, **values: object) -> Self:
        """A worker that is making an earlier one loses its lease, so its result is dropped."""
        afresh = {"state": cls.Stage.WAITING, "leased_until": None, "attempts": 0, **values}
        return cls._default_manager.update_or_create(assignment=assignment, defaults=afresh)[0]

    @classmethod
    def unattended(cls) -> models.QuerySet[Self]:
        return cls.unleased().filter(state=cls.Stage.WAITING)

    def begin(self) -> bool:
        """Take the lease. False if another worker was first, or if the report has now failed for good."""
        if not self.take_lease():
            return False
        if self.has_failed_too_often:
            self.end_lease(state=self.Stage.FAILED)
            return False
        return True
