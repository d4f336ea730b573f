from datetime import datetime

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from courses.models.assignments import MAX_TEXT, Assignment, Question
from courses.models.people import Enrolment

CLOCK_START = Coalesce("clock_moved_to", "started_at")  # Submission.clock_start, for queries


class Submission(models.Model):
    COURSE_PATH = "assignment__course"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="submissions")
    started_at = models.DateTimeField(null=True, blank=True)
    clock_moved_to = models.DateTimeField(null=True, blank=True)  # a later start for the time limit
    handed_in_at = models.DateTimeField(null=True, blank=True)  # the latest hand-in
    collected_at = models.DateTimeField(null=True, blank=True)  # set unless the student made that hand-in
    excused = models.BooleanField(default=False)
    # A quiz with random questions: the student was served only those that have an answer here, blank or not.
    served_subset = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_submission_each")
        ]

    @property
    def clock_start(self) -> datetime | None:
        """The time limit counts from here."""
        return self.clock_moved_to or self.started_at


def questions_served(assignment: Assignment, submission: Submission | None) -> models.QuerySet[Question]:
    """The assignment's questions that this student was given."""
    if submission and submission.served_subset:
        return assignment.questions.filter(pk__in=submission.answers.values("question"))
    return assignment.questions.all()


class AnswerQuerySet(models.QuerySet["Answer"]):
    def current(self) -> "AnswerQuerySet":
        """What queues and statistics count: the latest version, from a student still in the course."""
        return self.filter(is_current=True, submission__enrolment__dropped_at=None)

    def markable(self) -> "AnswerQuerySet":
        """The current answers that can take a mark. A blank counts as zero, and excused work not at all."""
        return self.current().filter(submission__excused=False).exclude(text="")

    def needing_marks(self) -> "AnswerQuerySet":
        """Those that results wait for, marked yet or not: the markable ones of questions that need marks."""
        return self.markable().filter(question__in=Question.objects.needing_marks())


class Answer(models.Model):
    """Handed-in text. It never changes: a revision is a new version."""

    COURSE_PATH = "question__assignment__course"

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="answers")
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    text = models.TextField(max_length=MAX_TEXT, blank=True)
    version = models.PositiveIntegerField(default=1)
    is_current = models.BooleanField(default=True)
    handed_in_at = models.DateTimeField()

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["submission", "question", "version"], name="one_of_each_version"),
            models.UniqueConstraint(
                fields=["submission", "question"], condition=Q(is_current=True), name="one_current_version"
            ),
        ]
