"""What was last read from an LMS, and what was last sent to it."""

from datetime import timedelta
from hashlib import sha256
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Enrolment, Role
from courses.models.leases import Leased
from grading.models.lti import LONGEST_ID, LONGEST_URL, LmsActivity, LmsCourse

LONGEST_WAIT = timedelta(days=1)


class LmsSync(Leased):
    """Recurring work for an LMS. It is never given up: each failure makes the next wait longer."""

    LEASE = timedelta(minutes=2)

    due_at = models.DateTimeField(default=timezone.now, null=True)  # none: only on request
    is_requested = models.BooleanField(default=False)  # since a worker last began
    failure = models.JSONField(default=list)  # the last attempt's: cause, status and detail

    class Meta:
        abstract = True

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        now = timezone.now()
        clock_went_back = Q(due_at__gt=now + 2 * LONGEST_WAIT)
        # A request does not cut short the wait after a failure.
        return cls.unleased().filter(Q(due_at__lte=now) | Q(is_requested=True, attempts=0) | clock_went_back)

    @property
    def is_under_way(self) -> bool:
        is_due = self.due_at is not None and self.due_at <= timezone.now()
        return is_due or (self.is_requested and not self.attempts)


class RosterSync(LmsSync):
    lms_course = models.OneToOneField(LmsCourse, models.CASCADE, primary_key=True, related_name="roster_sync")
    synced_at = models.DateTimeField(null=True)
    listed_count = models.PositiveIntegerField(default=0)


class LmsMember(models.Model):
    """A person of the LMS course, as the LMS last described them, and their place here."""

    class MemberStatus(models.TextChoices):
        NEVER = "never"  # known from a launch alone
        LISTED = "listed"
        LEFT = "left"  # no longer listed, but not dropped for it
        DROPPED = "dropped"  # by the sync, which restores them if they come back

    class Change(models.TextChoices):
        ADDED = "added", _("Added")
        JOINED = "joined", _("Matched with someone already listed")
        DROPPED = "dropped", _("Dropped")
        RESTORED = "restored", _("Restored")
        ROLE_CHANGED = "role", _("Role changed")
        ROLE_KEPT = "role_kept", _("Has a new role in the LMS, but must keep this one")

    lms_course = models.ForeignKey(LmsCourse, models.CASCADE, related_name="members", db_index=False)
    subject = models.CharField(max_length=LONGEST_ID)
    # None while the instructor has not said who this is.
    enrolment = models.OneToOneField(Enrolment, models.CASCADE, null=True, related_name="lms_member")
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    student_number = models.CharField(max_length=100, blank=True)
    role = models.CharField(max_length=10, choices=Role, blank=True)
    listing = models.CharField(max_length=7, choices=MemberStatus, default=MemberStatus.NEVER)
    change = models.CharField(max_length=9, choices=Change, blank=True)  # the latest
    changed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lms_course", "subject"], name="one_member_each_subject")
        ]

    @property
    def label(self) -> str:
        """An LMS may be set to give nothing but its own id."""
        return (self.name or self.email or self.student_number or self.subject)[:200]


class GradeSync(LmsSync):
    activity = models.OneToOneField(LmsActivity, models.CASCADE, primary_key=True, related_name="grade_sync")
    inputs_digest = models.CharField(max_length=64, blank=True)  # of what the grades were worked out from
    compared_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)  # the last request or change
    line_item_url = models.CharField(max_length=LONGEST_URL, blank=True)  # where the sent grades went


class LmsGrade(models.Model):
    """One student's grade: what the LMS should hold, beside what it was last sent."""

    class GradeState(models.TextChoices):
        WAITING = "waiting", _("Waiting to be sent")
        SENT = "sent", _("In the LMS")
        REFUSED = "refused", _("Refused by the LMS")
        NO_GRADE = "none", _("No grade to send")  # neither here nor there
        OUTDATED = "outdated", _("Old grade still in the LMS")  # there is no longer one here
        NOT_IN_LMS = "absent", _("Not in the LMS course")

    class WhyNone(models.TextChoices):
        WITHHELD = "withheld", _("Not released")
        NOT_IN = "not_in", _("Nothing handed in")
        EXCUSED = "excused", _("Excused")
        UNMARKED = "unmarked", _("Unmarked")
        VOID = "void", _("No question counts")

    sync = models.ForeignKey(GradeSync, models.CASCADE, related_name="grades", db_index=False)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=LONGEST_ID, blank=True)
    state = models.CharField(max_length=8, choices=GradeState)
    # With no points, a grade that waits is one that the instructor asked to clear.
    points = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    out_of = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    comment = models.TextField(blank=True)
    why_none = models.CharField(max_length=8, choices=WhyNone, blank=True)

    sent_points = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    sent_out_of = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    sent_digest = models.CharField(max_length=64, blank=True)  # empty: the LMS holds nothing of ours
    sent_at = models.DateTimeField(null=True)
    is_unconfirmed = models.BooleanField(default=False)  # a score left, and no reply was recorded
    tried_at = models.DateTimeField(null=True)
    refusals = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    failure = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sync", "enrolment"], name="one_lms_grade_each")]

    @property
    def digest(self) -> str:
        """Of what the LMS should hold."""
        if self.points is None:
            return ""
        return sha256(f"{self.points:.2f} {self.out_of:.2f} {self.comment}".encode()).hexdigest()
