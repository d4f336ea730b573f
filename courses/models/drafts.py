"""Students' text that is not handed in. No scorer or marker reads it."""

from django.db import models

from courses.models.assignments import MAX_TEXT, Question
from courses.models.submissions import Submission


class Draft(models.Model):
    """The latest saved text for one question."""

    COURSE_PATH = "submission__assignment__course"

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="drafts", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="drafts")
    text = models.TextField(max_length=MAX_TEXT, blank=True)
    version = models.PositiveIntegerField(default=0)  # rises when the text changes
    saved_at = models.DateTimeField()  # when that change reached the server
    page = models.CharField(max_length=32, blank=True)  # which loaded page wrote last
    sequence = models.PositiveIntegerField(default=0)  # of that request, among the page's own

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "question"], name="one_draft_each")]


class LateText(models.Model):
    """Text that arrived when the student could no longer change their answers."""

    COURSE_PATH = "submission__assignment__course"

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="late_texts")
    question = models.ForeignKey(Question, models.CASCADE, related_name="late_texts")
    text = models.TextField(max_length=MAX_TEXT)
    arrived_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
