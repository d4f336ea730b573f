"""What a second person gave an answer that has a mark. It is no mark: no result or scorer reads it."""

from decimal import Decimal
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs, Coalesce, Round
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from courses.models import Answer, Enrolment, Role, User
from courses.models.assignments import MAX_TEXT
from grading.models.marks import JUDGED_KINDS, MarkChange
from grading.models.ticks import Ticks, TickSet, ticks_by_set


class Assessment(models.Model):
    """It stays as it was given, whatever later happens to the question's points or rubric."""

    points = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # none: not given yet
    out_of = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    comment = models.TextField(max_length=MAX_TEXT, blank=True)  # without the words of any rubric item
    tick_set = models.ForeignKey(TickSet, models.RESTRICT, null=True, related_name="+")
    made_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(points__gte=0, points__lte=F("out_of")), name="%(class)s_in_range"
            )
        ]

    @cached_property
    def ticks(self) -> Ticks:
        return ticks_by_set([self.tick_set_id])[self.tick_set_id]

    @property
    def marker_comment(self) -> str:
        return self.comment

    @property
    def credit(self) -> Decimal:
        assert self.points is not None and self.out_of
        return self.points / self.out_of


def _staff_place_of(user: str) -> QuerySet[Enrolment]:
    course = OuterRef("answer__question__assignment__course")
    return Enrolment.objects.staff().filter(user=OuterRef(user), course=course)


class SecondMarkQuerySet(models.QuerySet["SecondMark"]):
    def given(self) -> Self:
        return self.filter(points__isnull=False)

    def counting(self) -> Self:
        """Those whose answer's mark is used in a result."""
        return self.filter(Exists(Answer.objects.needing_marks().filter(pk=OuterRef("answer"))))

    def waiting(self) -> Self:
        """Work lapses when its marker leaves, or the answer no longer has another person's mark."""
        is_by_another = Q(answer__mark__marker=None) | ~Q(answer__mark__marker=F("marker"))
        return self.counting().filter(
            Exists(_staff_place_of("marker")), is_by_another, points=None, answer__mark__kind__in=JUDGED_KINDS
        )

    def stranded(self) -> Self:
        """Not given, since their marker has left the course."""
        return self.counting().filter(~Exists(_staff_place_of("marker")), points=None, marker__isnull=False)

    def undecided(self) -> Self:
        """Over the tolerance when it was given, or since an assistant changed the answer's mark."""
        points, out_of = F("answer__mark__points"), F("answer__mark__out_of")
        gap = 100 * Abs(points * F("out_of") - F("points") * out_of)
        excess = Round(gap - F("tolerance") * out_of * F("out_of"), 4)  # SQLite calculates in floats
        has_moved_away = Q(
            # A rubric edit keeps the decision, and a new comment keeps the points.
            ~Q(answer__mark__decision=Coalesce("final__decision", "first__decision")),
            ~Q(answer__mark__points=Coalesce("final__points", "first__points")),
            ~Exists(_staff_place_of("answer__mark__marker").filter(role=Role.INSTRUCTOR)),
            GreaterThan(excess, 0),
        )
        return self.counting().filter(Q(differs=True, decided_at=None) | has_moved_away)


class SecondMark(Assessment):
    COURSE_PATH = "answer__question__assignment__course"

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="second_mark")
    marker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    tolerance = models.PositiveSmallIntegerField()  # in per cent of the question's points
    # The answer's mark as it stood when the second was given.
    first = models.ForeignKey(MarkChange, models.RESTRICT, null=True, related_name="+")
    differs = models.BooleanField(default=False)  # by more than the tolerance
    final = models.ForeignKey(MarkChange, models.RESTRICT, null=True, related_name="+")
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    objects = SecondMarkQuerySet.as_manager()


class CalibrationQuerySet(models.QuerySet["CalibrationAnswer"]):
    def waiting_for(self, user: User) -> Self:
        """Those that this assistant has yet to mark."""
        courses = Enrolment.objects.active().filter(user=user, role=Role.ASSISTANT).values("course")
        done = CalibrationMark.objects.filter(marker__user=user).values("calibration_answer")
        return self.filter(answer__question__assignment__course__in=courses).exclude(pk__in=done)


class CalibrationAnswer(models.Model):
    """An answer that an instructor marked, and on which assistants practise."""

    COURSE_PATH = "answer__question__assignment__course"

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="calibration")
    picked = models.ForeignKey(MarkChange, models.RESTRICT, related_name="+")  # the instructor's mark then

    objects = CalibrationQuerySet.as_manager()


class CalibrationMark(Assessment):
    """It says how an assistant did, so it is erased with them."""

    calibration_answer = models.ForeignKey(CalibrationAnswer, models.CASCADE, related_name="marks")
    marker = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")

    class Meta(Assessment.Meta):
        constraints = [
            *Assessment.Meta.constraints,
            models.UniqueConstraint(fields=["calibration_answer", "marker"], name="one_practice_mark_each"),
        ]
