"""The one way in which workers share work and try it again."""

from datetime import datetime, timedelta
from typing import ClassVar, Self

from django.db import models
from django.utils import timezone


class Leased(models.Model):
    """Work that one worker at a time holds. If it dies or fails, its lease runs out and another tries."""

    MAX_ATTEMPTS: ClassVar[int] = 3
    LEASE: ClassVar[timedelta]

    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # since the last one that ended well

    class Meta:
        abstract = True

    @classmethod
    def lease_length(cls, earlier_attempts: int) -> timedelta:
        return cls.LEASE

    @classmethod
    def unleased(cls) -> models.QuerySet[Self]:
        return cls._default_manager.exclude(leased_until__gt=timezone.now())

    @classmethod
    def leased_too_long(cls, now: datetime) -> models.QuerySet[Self]:
        """Those whose lease ends later than one taken at `now` would."""
        too_late = models.Q(leased_until__gt=now + cls.lease_length(cls.MAX_ATTEMPTS))
        for attempts in range(cls.MAX_ATTEMPTS):
            too_late |= models.Q(attempts=attempts, leased_until__gt=now + cls.lease_length(attempts))
        return cls._default_manager.filter(too_late)

    @classmethod
    def break_leases(cls) -> None:
        """For the only worker, as it starts: whoever held them is gone."""
        cls._default_manager.exclude(leased_until=None).update(leased_until=None)

    def take_lease(self) -> bool:
        """False if another worker was first. The attempt is counted now, so that a crash counts too."""
        until = timezone.now() + self.lease_length(self.attempts)
        as_read = self.unleased().filter(pk=self.pk, attempts=self.attempts, leased_until=self.leased_until)
        if not as_read.update(leased_until=until, attempts=self.attempts + 1):
            return False
        self.leased_until, self.attempts = until, self.attempts + 1
        return True

    @property
    def has_failed_too_often(self) -> bool:
        """Whether the lease just taken is only for giving up."""
        return self.attempts > self.MAX_ATTEMPTS

    @property
    def held(self) -> models.QuerySet[Self]:
        """This row, unless another worker has taken over."""
        return type(self)._default_manager.filter(pk=self.pk, leased_until=self.leased_until)

    def renew_lease(self) -> bool:
        """False if another worker has taken over."""
        until = timezone.now() + self.LEASE
        if not self.held.update(leased_until=until):
            return False
        self.leased_until = until
        return True

    def end_lease(self, **values: object) -> bool:
        """Store these values and let go. False, with nothing stored, if another worker has taken over."""
        return bool(self.held.update(leased_until=None, **values))
