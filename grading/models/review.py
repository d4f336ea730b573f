"""What markers keep beside their marks: who marks what, and where each has been."""

from django.db import models

from courses.models import Answer, Assignment, Enrolment, Question


class Allocation(models.Model):
    """Answers given to a marker. It steers the queue, and forbids nothing."""

    COURSE_PATH = "assignment__course"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="allocations")
    marker = models.ForeignKey(Enrolment, models.CASCADE, related_name="allocations")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")  # none: all of them
    section = models.CharField(max_length=200, blank=True)  # empty: all of them

    class Meta:
        ordering = ["pk"]


class Visit(models.Model):
    """A marker has had an answer on screen."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="+", db_index=False)
    marker = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="visits", db_index=False)
    reached_at = models.DateTimeField()  # orders the way back
    opened_at = models.DateTimeField(null=True)  # set on the one answer that the marker has open now
    skipped_at = models.DateTimeField(null=True)
    saw_suggestion = models.BooleanField(default=False)  # then no later mark of theirs is blind

    class Meta:
        constraints = [models.UniqueConstraint(fields=["answer", "marker"], name="one_visit_each")]
        indexes = [models.Index(fields=["question", "marker", "reached_at"], name="visits_in_order")]


class Reassessment(models.Model):
    """A new suggestion for an answer whose old one was accepted before its question changed."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True)
    revision = models.PositiveIntegerField()
    credit = models.FloatField(null=True)  # none: the scorer failed on it
    is_flagged = models.BooleanField(default=False)
    ticks = models.TextField(blank=True)  # see `read_ticks`
