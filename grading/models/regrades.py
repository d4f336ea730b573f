from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, User
from grading.models.rubrics import RubricItem

MAX_MESSAGE = 2000


class RegradeQuerySet(models.QuerySet["Regrade"]):
    def current(self) -> "RegradeQuerySet":
        """Those whose answer still counts."""
        return self.filter(answer__is_current=True, answer__submission__enrolment__dropped_at=None)


class Regrade(models.Model):
    """A student's request to have one mark looked at again, and what came of it."""

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        UPHELD = "upheld", _("Upheld")
        DECLINED = "declined", _("Declined")

    COURSE_PATH = "answer__question__assignment__course"

    answer = models.OneToOneField(Answer, models.CASCADE, related_name="regrade")
    item = models.ForeignKey(RubricItem, models.SET_NULL, null=True, related_name="+")  # none: the whole mark
    reason = models.TextField(max_length=MAX_MESSAGE)
    points_before = models.DecimalField(max_digits=6, decimal_places=2)
    asked_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    reply = models.TextField(max_length=MAX_MESSAGE, blank=True)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    objects = RegradeQuerySet.as_manager()

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
