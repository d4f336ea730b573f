"""What workers compute, and the record of what they still have to."""

from django.db import models
from django.utils import timezone

from courses.models import Answer, Question
from grading.scoring.types import Flag

DEFAULT_METHOD = "adaptive"


class Suggestion(models.Model):
    """What a worker computed for an answer. Never a grade by itself. Credits run from 0 to 1."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True)
    revision = models.PositiveIntegerField()  # of the question, when this was made
    key = models.CharField(max_length=32)  # shared by a question's equal answers
    method = models.CharField(max_length=10)
    credit = models.FloatField(null=True)  # none: scoring failed, and the answer needs review
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    # The credit as suggested without this answer's mark or an equal one's: the only one fit for comparing.
    unaided_credit = models.FloatField(null=True)
    sts = models.FloatField(null=True)
    cosine = models.FloatField(null=True)
    flags = models.CharField(max_length=200, blank=True)  # separated by spaces
    group = models.PositiveIntegerField(null=True)
    review_rank = models.PositiveIntegerField(null=True)

    @property
    def flag_list(self) -> list[Flag]:
        return [Flag(flag) for flag in self.flags.split()]

    def is_complete(self, question: Question) -> bool:
        """Whether the default method made this, from the question as it now stands."""
        return self.credit is not None and (self.method, self.revision) == (DEFAULT_METHOD, question.revision)


class Reading(models.Model):
    """The vector and signals of one text, kept so that any worker can refresh without encoding."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="readings", db_index=False)
    digest = models.CharField(max_length=32)  # of the text, the question, its references and the encoder
    data = models.BinaryField(null=True)  # none: the scorer failed on this text

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "digest"], name="one_reading_each")]


class ScoringRequest(models.Model):
    """Pending work. Rows are only added and removed, so hand-ins never wait for one another."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="scoring_requests")
    created_at = models.DateTimeField(default=timezone.now)
    # A request that can wait, or a long job after its first slice, gives way to what a person is waiting for.
    is_urgent = models.BooleanField(default=True)


class QuestionScoring(models.Model):
    """Which worker has a question in hand, and what its marks teach the rest of the course."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="scoring")
    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # since the last slice that ended well
    basis = models.CharField(max_length=32, blank=True)  # the scorer and encoder last used
    summary = models.JSONField(null=True)
