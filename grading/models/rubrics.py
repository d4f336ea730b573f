"""A question's rubric as it is stored. `QuestionRubric` reads it."""

from decimal import Decimal

from django.db import models
from django.db.models import Q

from courses.models import Question, User
from courses.models.assignments import MAX_TEXT

MAX_ITEM_TEXT = 1000
MAX_GROUP_NAME = 100


class RubricGroup(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="rubric_groups")
    name = models.CharField(max_length=MAX_GROUP_NAME)
    cap = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # the most that it adds, or deducts

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=Q(cap__gte=0), name="cap_in_range")]


class RubricItem(models.Model):
    COURSE_PATH = "question__assignment__course"

    question = models.ForeignKey(Question, models.CASCADE, related_name="rubric_items")
    text = models.TextField(max_length=MAX_ITEM_TEXT)
    # Below 0 to deduct, and 0 for a comment.
    points = models.DecimalField(max_digits=6, decimal_places=2, default=Decimal(0))
    position = models.PositiveIntegerField(default=0)
    group = models.ForeignKey(RubricGroup, models.SET_NULL, null=True, related_name="items")
    is_retired = models.BooleanField(default=False)  # no longer offered; the marks that carry it keep it

    class Meta:
        ordering = ["position", "pk"]

    @property
    def deduction(self) -> Decimal:
        return -self.points if self.points < 0 else Decimal(0)


class RubricSettings(models.Model):
    question = models.OneToOneField(
        Question, models.CASCADE, primary_key=True, related_name="rubric_settings"
    )
    notes = models.TextField(max_length=MAX_TEXT, blank=True)  # for markers only
    is_hidden = models.BooleanField(default=False)  # from students


class RubricChange(models.Model):
    """One entry in a rubric's history. `before` and `after` hold `QuestionRubric.snapshot`."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="rubric_changes")
    before = models.JSONField()
    after = models.JSONField()
    changed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField()
    # For Undo: the id of the question's latest `MarkChange` before this one.
    last_mark_change = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]
