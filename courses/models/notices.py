from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.models.assignments import Assignment
from courses.models.people import Enrolment, Role


class NoticeQuerySet(models.QuerySet["Notice"]):
    def current(self) -> "NoticeQuerySet":
        """Those to show and to mail. A withdrawn release hides its notices before a worker deletes them."""
        is_for_staff, is_student = Q(news=Notice.News.WAITING), Q(enrolment__role=Role.STUDENT)
        return self.exclude(news="").filter(
            (is_for_staff & ~is_student) | (~is_for_staff & is_student),
            enrolment__dropped_at=None,
            assignment__released_at__isnull=False,
            assignment__course__archived_at=None,
        )


class Notice(models.Model):
    """What one person has yet to hear of one assignment. There is only one, so a burst of changes is one."""

    class News(models.TextChoices):
        RELEASED = "released", _("Your marks are ready")
        CHANGED = "changed", _("Your marks have changed")
        REGRADED = "regraded", _("Your regrade request was decided")
        WAITING = "waiting", _("Regrade requests are waiting")

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="notices")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="notices", db_index=False)
    news = models.CharField(max_length=8, choices=News, blank=True)  # empty: nothing, or seen
    digest = models.CharField(max_length=16, blank=True)  # of a student's points; empty if they have none
    earlier_digest = models.CharField(max_length=16, blank=True)  # of what they last saw
    regrades = models.PositiveIntegerField(default=0)  # how many of a student's were decided
    mail_at = models.DateTimeField(null=True, db_index=True)
    mailed_at = models.DateTimeField(null=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_notice_each")]

    @property
    def path(self) -> str:
        return reverse("regrades" if self.news == self.News.WAITING else "results", args=[self.assignment_id])
