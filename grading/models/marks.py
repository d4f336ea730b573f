from decimal import Decimal

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, User
from courses.models.assignments import MAX_TEXT


class MarkKind(models.TextChoices):
    TYPED = "typed", _("Typed")
    ACCEPTED = "accepted", _("Accepted after reading")
    BULK = "bulk", _("Accepted in bulk")  # no one read it, so it is neither learnt from nor counted
    IMPORTED = "imported", _("Imported")


class MarkState(models.Model):
    """What a mark says, shared by the mark and by each entry in its history."""

    out_of = models.DecimalField(max_digits=6, decimal_places=2)  # the question's points
    comment = models.TextField(max_length=MAX_TEXT, blank=True)
    kind = models.CharField(max_length=8, choices=MarkKind, default=MarkKind.TYPED)
    is_blind = models.BooleanField(default=False)  # made with no suggestion in view
    is_copy = models.BooleanField(default=False)  # came with another answer's, which counts for them all
    seen_credit = models.FloatField(null=True, blank=True)  # the suggestion that the marker saw
    seen_method = models.CharField(max_length=10, blank=True)
    marker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decision = models.UUIDField(db_index=True)  # shared by the marks given in one act
    made_at = models.DateTimeField()

    class Meta:
        abstract = True


class Mark(MarkState):
    """What a person decided about one version of an answer."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True)
    points = models.DecimalField(max_digits=6, decimal_places=2)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(points__gte=0, points__lte=F("out_of")), name="mark_in_range")
        ]

    @property
    def credit(self) -> Decimal:
        return self.points / self.out_of


class MarkChange(MarkState):
    """One entry in a mark's history."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="mark_changes")
    points = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # none: the mark was removed

    class Meta:
        ordering = ["pk"]
