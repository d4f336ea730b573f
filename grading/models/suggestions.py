"""What workers compute."""

from django.db import models

from courses.models import Answer, Question, User
from grading.scoring.types import Flag

DEFAULT_METHOD = "adaptive"


class Scored(models.Model):
    """What the scorer suggests for a text. Credits run from 0 to 1."""

    method = models.CharField(max_length=10)
    credit = models.FloatField(null=True)  # the mean; none: scoring failed, and the answer needs review
    mark = models.FloatField(null=True)  # the likeliest credit: the one to show and accept
    risk = models.FloatField(null=True)  # the chance that `mark` is off; none reads as 1
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    sts = models.FloatField(null=True)
    cosine = models.FloatField(null=True)
    flags = models.CharField(max_length=200, blank=True)  # separated by spaces

    class Meta:
        abstract = True

    @property
    def flag_list(self) -> list[Flag]:
        return [Flag(flag) for flag in self.flags.split()]


class Suggestion(Scored):
    """What a worker computed for an answer. Never a grade by itself."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True)
    revision = models.PositiveIntegerField()  # of the question, when this was made
    key = models.CharField(max_length=32)  # shared by a question's equal answers
    priority = models.FloatField(null=True)  # the highest is read first; above 1 for opening marks
    # As suggested without this answer's mark or an equal one's: the only ones fit for comparing.
    unaided_credit = models.FloatField(null=True)
    unaided_mark = models.FloatField(null=True)
    unaided_risk = models.FloatField(null=True)
    unaided_priority = models.FloatField(null=True)
    group = models.PositiveIntegerField(null=True)
    awaits_entailment = models.BooleanField(default=False)  # so a flag may yet come

    class Meta:
        indexes = [
            models.Index(fields=["answer"], condition=models.Q(credit=None), name="failed_suggestions")
        ]

    def is_complete(self, question: Question) -> bool:
        """Whether the default method made this, from the question as it now stands."""
        return self.credit is not None and (self.method, self.revision) == (DEFAULT_METHOD, question.revision)


class Trial(Scored):
    """An answer that an instructor typed to see what it would get. It has no method until it is scored."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="trials")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]

    @property
    def is_pending(self) -> bool:
        return not self.method


class StoredFeatures(models.Model):
    """One text's features, or a question's or reference's encoding, kept so that it is computed once."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="stored_features", db_index=False)
    digest = models.CharField(max_length=32)  # of the text, the question, its references and the encoder
    data = models.BinaryField(null=True)  # none: the scorer failed on this text
    is_reread = models.BooleanField(default=False)  # by the entailment model

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "digest"], name="one_reading_each")]
