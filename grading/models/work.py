"""The record of scoring work. The broker only wakes workers."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models import Question
from courses.models.leases import Leased


class Priority(models.IntegerChoices):
    INTERACTIVE = 0  # a mark or an edit: someone is looking at this question
    NEW_ANSWERS = 1  # answers to several questions
    BATCH = 2  # the rest of a long job, or what marks on other questions teach
    IDLE = 3  # what follows once suggestions are shown


class ScoringRequest(models.Model):
    """Pending work. Rows are only added and removed, so hand-ins never wait for one another."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="scoring_requests")
    priority = models.PositiveSmallIntegerField(choices=Priority)
    due_at = models.DateTimeField(default=timezone.now)


class QuestionScoring(Leased):
    """Whether a worker has a question in hand, and what its marks teach the rest of the course."""

    LEASE = timedelta(seconds=30)

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="scoring")
    edition = models.CharField(max_length=32, blank=True)  # of the scorer that last worked on it
    encoder = models.CharField(max_length=250, blank=True)  # that made its stored features
    summary = models.TextField(blank=True)
    taught_by = models.JSONField(default=list)  # the earlier questions whose marks are in the summary, by id
    # Digests of the question's text or references where the scorer fails on them, and so leaves them out.
    unreadable = models.JSONField(default=list)


class Worker(models.Model):
    """Worker heartbeat."""

    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()
    encoder = models.CharField(max_length=250, blank=True)  # once it is ready
    percent_downloaded = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)  # why the encoder is not to be had
