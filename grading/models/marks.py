from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Protocol, Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, User
from courses.models.assignments import MAX_TEXT
from grading.models.ticks import Ticks, TickSet, ticks_by_set


class MarkKind(models.TextChoices):
    TYPED = "typed", _("Typed")
    ACCEPTED = "accepted", _("Accepted after reading")
    BULK = "bulk", _("Accepted in bulk")  # no one read it, so it is neither learnt from nor counted
    IMPORTED = "imported", _("Imported")
    KEY = "key", _("Marked by the answer key")  # it needs no reading, and follows the key


# The marks that a person judged. From another table: `filter(mark__kind__in=JUDGED_KINDS)`.
JUDGED_KINDS = [MarkKind.TYPED, MarkKind.ACCEPTED, MarkKind.IMPORTED]


class MarkQuerySet(models.QuerySet["Mark"]):
    def judged(self) -> Self:
        return self.filter(kind__in=JUDGED_KINDS)


class MarkState(models.Model):
    """What a mark says, shared by the mark and by each entry in its history."""

    out_of = models.DecimalField(max_digits=6, decimal_places=2)  # the question's points
    comment = models.TextField(max_length=MAX_TEXT, blank=True)
    kind = models.CharField(max_length=8, choices=MarkKind, default=MarkKind.TYPED)
    is_blind = models.BooleanField(default=False)  # made with no suggestion in view
    is_copy = models.BooleanField(default=False)  # came with another answer's, which counts for them all
    seen_credit = models.FloatField(null=True, blank=True)  # the suggestion that the marker saw
    seen_method = models.CharField(max_length=10, blank=True)
    revision = models.PositiveIntegerField(null=True)  # of the question, behind that suggestion
    tick_set = models.ForeignKey(TickSet, models.RESTRICT, null=True, related_name="+")
    # Only with ticks. `grading.marks.content` explains them.
    own_comment = models.TextField(max_length=MAX_TEXT, blank=True)
    cut_off = models.DecimalField(max_digits=7, decimal_places=2, default=Decimal(0))
    marker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decision = models.UUIDField(db_index=True)  # shared by the marks given in one act
    made_at = models.DateTimeField()

    class Meta:
        abstract = True

    @cached_property
    def ticks(self) -> Ticks:
        """For many marks, call `load_ticks` first."""
        return ticks_by_set([self.tick_set_id])[self.tick_set_id]

    @property
    def marker_comment(self) -> str:
        """The comment without the words of any rubric item."""
        return self.own_comment if self.tick_set_id else self.comment


class Ticked(Protocol):
    """A mark, or a second person's assessment."""

    @property
    def tick_set_id(self) -> int | None: ...


def load_ticks(marks: Iterable[Ticked | None]) -> None:
    """Read the ticks of all these marks in one query."""
    unread = [mark for mark in marks if mark and "ticks" not in vars(mark)]
    ticks = ticks_by_set([mark.tick_set_id for mark in unread])
    for mark in unread:
        vars(mark)["ticks"] = ticks[mark.tick_set_id]


class Mark(MarkState):
    """What a person decided about one version of an answer."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True)
    points = models.DecimalField(max_digits=6, decimal_places=2)

    objects = MarkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(points__gte=0, points__lte=F("out_of")), name="mark_in_range")
        ]

    @property
    def is_judged(self) -> bool:
        return self.kind in JUDGED_KINDS

    @property
    def credit(self) -> Decimal:
        return self.points / self.out_of


class MarkChange(MarkState):
    """One entry in a mark's history: the mark as it then stood, and who brought that about."""

    class Cause(models.TextChoices):
        MARKED = "marked", _("Marked")
        UNDONE = "undone", _("Undone")
        RUBRIC_EDITED = "comment", _("The rubric was edited")
        POINTS_CHANGED = "points", _("The question’s points changed")

    cause = models.CharField(max_length=7, choices=Cause, default=Cause.MARKED)
    changed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField()
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="mark_changes")
    points = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # none: the mark was removed
    # For Undo:
    is_from_review = models.BooleanField(
        default=False
    )  # given on the review page, whose Undo may take it back
    is_scaled = models.BooleanField(default=False)  # the question's points changed, and its marks were scaled

    class Meta:
        ordering = ["pk"]
