from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from courses.models.categories import Category
from courses.models.people import Course, Enrolment
from courses.points import CENT, MAX_POINTS

MAX_TEXT = 10_000  # characters in a question, a reference, an answer or a comment
MAX_MINUTES = 7 * 24 * 60  # in a time limit or an extension


class Assignment(models.Model):
    COURSE_PATH = "course"

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(_("title"), max_length=200)
    instructions = models.TextField(_("instructions"), max_length=MAX_TEXT, blank=True)
    opens_at = models.DateTimeField(_("opens"), null=True, blank=True)  # none: not open to students
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)  # closed for everyone, whatever their deadline
    time_limit = models.PositiveSmallIntegerField(_("time limit in minutes"), null=True, blank=True)
    late_days = models.PositiveSmallIntegerField(_("days allowed for late work"), default=0)
    late_penalty = models.PositiveSmallIntegerField(
        _("penalty per day, in per cent"), default=0, validators=[MaxValueValidator(100)]
    )
    allow_revision = models.BooleanField(_("Students may revise until the deadline"), default=True)
    pass_percent = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)
    category = models.ForeignKey(Category, models.SET_NULL, null=True, blank=True, related_name="assignments")
    is_practice = models.BooleanField(default=False)  # part of no course grade, gradebook or grade file
    # What its grade is out of in the LMS. None: what it is out of here.
    lms_maximum = models.DecimalField(max_digits=7, decimal_places=2, null=True, blank=True)
    released_at = models.DateTimeField(null=True, blank=True)
    references_shown_at = models.DateTimeField(null=True, blank=True)
    regrades_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=Q(lms_maximum__gt=0), name="lms_maximum_positive")]

    def __str__(self) -> str:
        return self.title

    def has_opened(self, at: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= at


class Step(models.TextChoices):
    """What an accepted suggestion is rounded to."""

    WHOLE = "whole", _("Whole points")
    HALF = "half", _("Half points")
    ALL_OR_NOTHING = "all", _("All or nothing")


class Kind(models.TextChoices):
    """A written answer is judged. An answer key marks the other kinds."""

    WRITTEN = "written", _("Written answer")
    CHOICE = "choice", _("Choice")
    NUMBER = "number", _("Number")
    EXACT = "exact", _("Exact answer")


class QuestionQuerySet(models.QuerySet["Question"]):
    def needing_marks(self) -> "QuestionQuerySet":
        """Those whose marks are used: not void, and not given to all."""
        return self.filter(outcome=Question.Outcome.MARKED)

    def counting(self) -> "QuestionQuerySet":
        """Those that are part of the total."""
        return self.exclude(outcome=Question.Outcome.VOID)

    def written(self) -> "QuestionQuerySet":
        """Those that get suggestions."""
        return self.filter(kind=Kind.WRITTEN)

    def with_key(self) -> "QuestionQuerySet":
        return self.exclude(kind=Kind.WRITTEN)


class Question(models.Model):
    class Outcome(models.TextChoices):
        """Only this file interprets these. Other code asks `needs_marks` and `counts`."""

        MARKED = "marked", _("Marked as usual")
        VOID = "void", _("Void: counts for no one")
        FULL_CREDIT = "full", _("Full credit for all")

    COURSE_PATH = "assignment__course"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="questions")
    position = models.PositiveIntegerField()  # from 1, without gaps: the number that people see
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.WRITTEN)
    key = models.JSONField(null=True, blank=True)  # secret from students; `courses/keys.py` says what is not
    text = models.TextField(_("question"), max_length=MAX_TEXT)
    points = models.DecimalField(
        _("points"),
        max_digits=6,
        decimal_places=2,
        default=Decimal(2),
        validators=[MinValueValidator(CENT), MaxValueValidator(MAX_POINTS)],
    )
    step = models.CharField(_("step"), max_length=5, choices=Step, default=Step.HALF)
    word_limit = models.PositiveSmallIntegerField(_("word limit"), null=True, blank=True)
    case_sensitive = models.BooleanField(_("Respect upper and lower case"), default=False)
    is_code = models.BooleanField(_("Answers are code"), default=False)
    muted_flags = models.JSONField(default=list, blank=True)
    outcome = models.CharField(max_length=6, choices=Outcome, default=Outcome.MARKED)
    revision = models.PositiveIntegerField(default=1)  # rises with each change to what scoring reads

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.CheckConstraint(condition=Q(points__gt=0, points__lte=MAX_POINTS), name="points_in_range"),
            models.CheckConstraint(
                condition=Q(kind=Kind.WRITTEN, key__isnull=True)
                | ~Q(kind=Kind.WRITTEN) & Q(key__isnull=False),
                name="key_unless_written",
            ),
        ]

    def __str__(self) -> str:
        return _("Question %(number)s") % {"number": self.position}

    @property
    def has_key(self) -> bool:
        return self.kind != Kind.WRITTEN

    @property
    def needs_marks(self) -> bool:
        """Otherwise its marks are kept, but no result shows or uses them."""
        return self.outcome == self.Outcome.MARKED

    @property
    def counts(self) -> bool:
        """Whether it is part of the total. If it counts and needs no marks, everyone has its points."""
        return self.outcome != self.Outcome.VOID

    @property
    def step_size(self) -> Decimal:
        sizes: dict[str, Decimal] = {Step.WHOLE: Decimal(1), Step.HALF: Decimal("0.5")}
        return sizes.get(self.step, self.points)

    def make_void(self) -> None:
        self.outcome = self.Outcome.VOID


def maximum_of(questions: Iterable[Question]) -> Decimal:
    """What an assignment with these questions is out of."""
    return sum((question.points for question in questions if question.counts), Decimal(0))


class Reference(models.Model):
    """An example answer with its credit: full, partial, or none for one known to be wrong."""

    COURSE_PATH = "question__assignment__course"

    question = models.ForeignKey(Question, models.CASCADE, related_name="references")
    text = models.TextField(_("reference answer"), max_length=MAX_TEXT)
    percent = models.PositiveSmallIntegerField(
        _("credit in per cent"), default=100, validators=[MaxValueValidator(100)]
    )
    # Set where a student's answer was made a reference. It stays their work: no other student may see it.
    source = models.ForeignKey("Answer", models.CASCADE, null=True, editable=False, related_name="+")

    class Meta:
        ordering = ["-percent", "pk"]
        constraints = [models.CheckConstraint(condition=Q(percent__lte=100), name="credit_in_range")]


class Extension(models.Model):
    COURSE_PATH = "assignment__course"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    extra_minutes = models.PositiveSmallIntegerField(_("extra minutes"), default=0)
    outlasts_closing = models.BooleanField(default=True)  # granted since the assignment was last closed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_extension_each")]
