from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from courses.models import Answer, Assignment, Question, User


class SpotCheck(models.Model):
    """A random sample of an assignment's accepted marks, marked again blind."""

    COURSE_PATH = "assignment__course"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="spot_checks")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="spot_checks")
    number = models.PositiveIntegerField()  # higher than that of any earlier check of the same questions
    pool_size = models.PositiveIntegerField()
    sample_size = models.PositiveIntegerField()
    tolerance = models.PositiveSmallIntegerField()  # in per cent of a question's points
    allowed_off = models.PositiveIntegerField(default=0)  # of the pool, by the target when the check began
    errors = models.PositiveIntegerField(null=True)  # none: the sample is still open
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    @property
    def is_open(self) -> bool:
        return self.errors is None

    @property
    def sample(self) -> "models.QuerySet[FrozenSuggestion]":
        return self.frozen.filter(place__isnull=False)


class FrozenSuggestion(models.Model):
    """The suggested points that an answer had when it was last drawn for a check."""

    class SampleResult(models.TextChoices):
        AGREED = "agreed"
        OFF = "off"
        SKIPPED = "skipped"

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="frozen")
    spot_check = models.ForeignKey(SpotCheck, models.CASCADE, related_name="frozen")
    key = models.CharField(max_length=32)
    points = models.DecimalField(max_digits=6, decimal_places=2)
    out_of = models.DecimalField(max_digits=6, decimal_places=2)  # the question's points at that time
    place = models.PositiveIntegerField(null=True)  # in the sample, from 1; none: not drawn
    # Answers with one spelling share a verdict.
    verdict = models.CharField(max_length=7, choices=SampleResult, blank=True)
    given = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    marker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decision = models.UUIDField(null=True)  # of the marks that came with the verdict

    class Meta:
        indexes = [models.Index(fields=["spot_check", "place"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(points__gte=0, points__lte=F("out_of")), name="frozen_in_range"
            )
        ]


class Acceptance(models.Model):
    """One use of "Accept the sure answers", kept so that it can be undone."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="acceptances")
    spot_check = models.ForeignKey(SpotCheck, models.SET_NULL, null=True, related_name="+")
    decision = models.UUIDField(unique=True)
    shows_reference = models.BooleanField(
        default=False
    )  # to its students who lose points with no other reason
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]


class AcceptedRisk(models.Model):
    """The chance that an accepted mark is off, as it stood when the mark was accepted."""

    acceptance = models.ForeignKey(Acceptance, models.CASCADE, related_name="risks")
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="accepted_risks")
    risk = models.FloatField()

    class Meta:
        # Without it, SQLite goes through a whole acceptance to find the risk of each answer.
        indexes = [models.Index(fields=["answer", "acceptance"], name="accepted_risk_of_answer")]


class MarkingTarget(models.Model):
    """How many of an assignment's marks may be off. An assignment with no row has the default."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="+")
    target = models.CharField(max_length=4)  # a `scoring.stopping.Target`
