"""Ways into a course for people with no account, and the mail that still has to go out."""

import hashlib
from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models.people import Enrolment, User

INVITATION_LIFETIME = timedelta(days=14)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Invitation(models.Model):
    """A single-use right to take up an enrolment. Using it deletes it."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="invitation")
    digest = models.CharField(max_length=64, unique=True)  # of the token, which is stored nowhere
    # Where it was mailed. Empty for a link that someone saw and handed out, which proves no address.
    address = models.EmailField(blank=True)
    expires_at = models.DateTimeField()

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Letter(models.Model):
    """An invitation or a password reset that waits to be mailed. Its link is made as it is sent."""

    invitation = models.OneToOneField(Invitation, models.CASCADE, null=True, related_name="letter")
    reset_for = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=10)
    send_after = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=100, blank=True)  # the kind of the latest error
