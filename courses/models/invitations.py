"""Ways into a course for people with no account, and the mail that still has to go out."""

import hashlib
import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone, translation

from courses.models.leases import Leased
from courses.models.notices import Notice
from courses.models.people import Enrolment, User

INVITATION_LIFETIME = timedelta(days=14)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(
            expires_at__gt=timezone.now(),
            enrolment__user=None,
            enrolment__dropped_at=None,
            enrolment__course__archived_at=None,
        )


class Invitation(models.Model):
    """A single-use right to take up an enrolment. Using it deletes it."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="invitation")
    digest = models.CharField(max_length=64, unique=True)  # of the token, which is stored nowhere
    # Where it was mailed. Empty for a link that someone saw and handed out, which proves no address.
    address = models.EmailField(blank=True)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    def renew(self) -> str:
        """Take a new token and a new expiry, unsaved. Returns the path that opens the invitation."""
        token = secrets.token_hex(12)  # it may be typed from paper
        self.digest, self.expires_at = digest_of(token), timezone.now() + INVITATION_LIFETIME
        return reverse("invitation", args=[token])


class QueuedEmail(Leased):
    """An invitation, a password reset or a notice that waits to be mailed. Its link is made as it is sent."""

    MAX_ATTEMPTS = 13  # nearly three days in all
    LEASE = timedelta(minutes=1)

    invitation = models.OneToOneField(Invitation, models.CASCADE, null=True, related_name="queued_email")
    reset_for = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    notice = models.OneToOneField(Notice, models.CASCADE, null=True, related_name="queued_email")
    language = models.CharField(max_length=10, default=translation.get_language)
    failure = models.CharField(max_length=100, blank=True)  # the kind of the latest error

    @classmethod
    def lease_length(cls, earlier_attempts: int) -> timedelta:
        """An email that fails keeps its lease, so each wait for the next attempt is twice the last."""
        return cls.LEASE * 2**earlier_attempts
