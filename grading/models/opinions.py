"""What a language model said, what it has yet to be asked, and how its server is doing."""

from datetime import timedelta

from django.db import models

from courses.models import Answer, Course, Question
from courses.models.leases import Leased


class StoredOpinion(models.Model):
    """Answers with the same text share one call, but each has a row, which goes with its student."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="opinion")
    basis = models.CharField(max_length=32)  # a digest of the question, its references, rubric and model
    credit = models.FloatField(null=True)  # none: see `fault`
    ticked = models.JSONField(default=list)  # ids of the rubric's items
    reason = models.TextField(blank=True)
    fault = models.CharField(max_length=20, blank=True)
    retries_left = models.PositiveSmallIntegerField(default=0)
    # For Compare, once the answer is marked: the suggestion made without that mark and without any opinion.
    local_credit = models.FloatField(null=True)

    class Meta:
        verbose_name = "opinion of a language model"


class OpinionProgress(models.Model):
    """How many of a question's answers are at each stage. Those that wait are the record of pending work."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="+")
    done = models.PositiveIntegerField(default=0)
    waiting = models.PositiveIntegerField(default=0)
    faults = models.JSONField(default=dict)  # how many were given up, by fault
    served_at = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(null=True)  # so that suggestions stand still while they are accepted


class RubricDraft(models.Model):
    """It waits for the model until it has items or a fault."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="+")
    is_pending = models.BooleanField(default=True)
    items = models.JSONField(default=list)
    fault = models.CharField(max_length=20, blank=True)


class ChatState(Leased):
    """One row. Only the holder of its lease calls the server, so the limits hold for the whole site."""

    LEASE = timedelta(seconds=30)

    fault = models.CharField(max_length=20, blank=True)  # why calls were last put off; cleared by a reply
    failures = models.PositiveIntegerField(default=0)  # in a row
    paused_until = models.DateTimeField(null=True)
    awaits_test = models.BooleanField(default=False)
    tested_at = models.DateTimeField(null=True)
    test_fault = models.CharField(max_length=20, blank=True)


class ChatUsage(models.Model):
    day = models.DateField(db_index=True)  # in UTC
    # None for the admin's tests, and for a deleted course, whose calls still count for the day.
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    calls = models.PositiveIntegerField(default=0)
    tokens_in = models.PositiveBigIntegerField(default=0)
    tokens_out = models.PositiveBigIntegerField(default=0)
