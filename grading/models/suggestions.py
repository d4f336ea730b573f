"""What workers compute."""

import json
from collections.abc import Iterable

from django.db import models

from courses.models import Answer, Question, User
from grading.scoring.rubric.items import SuggestedTick
from grading.scoring.types import Flag

DEFAULT_METHOD = "adaptive"


def write_ticks(ticks: Iterable[SuggestedTick]) -> str:
    """As text, so that a refresh can see what changed without reading it. Chances keep two places."""
    rows = [
        f"[{item},{int(is_ticked)},{int(chance * 100 + 0.5)},{start},{end},{int(is_decided)}]"
        for item, is_ticked, chance, start, end, is_decided in ticks
    ]
    return f"[{','.join(rows)}]" if rows else ""


def read_ticks(stored: str | None) -> list[SuggestedTick]:
    """From a column `ticks` or `unaided_ticks`. Until the next refresh, they may predate a rubric's edit."""
    return [
        SuggestedTick(item, bool(is_ticked), percent / 100, start, end, bool(is_decided))
        for item, is_ticked, percent, start, end, is_decided in json.loads(stored or "[]")
    ]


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
    ticks = models.TextField(blank=True)  # one for each item of the rubric: see `read_ticks`

    class Meta:
        abstract = True

    @property
    def flag_list(self) -> list[Flag]:
        return [Flag(flag) for flag in self.flags.split()]

    @property
    def tick_list(self) -> list[SuggestedTick]:
        return read_ticks(self.ticks)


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
    unaided_ticks = models.TextField(blank=True)
    group = models.PositiveIntegerField(null=True)
    awaits_entailment = models.BooleanField(default=False)  # so a flag may yet come

    class Meta:
        indexes = [
            models.Index(fields=["answer"], condition=models.Q(credit=None), name="failed_suggestions")
        ]

    def is_complete(self, question: Question) -> bool:
        """Whether the default method made this, from the question as it now stands."""
        return self.credit is not None and (self.method, self.revision) == (DEFAULT_METHOD, question.revision)


class TrialQuerySet(models.QuerySet["Trial"]):
    def by_staff(self) -> "TrialQuerySet":
        return self.filter(tries=0)

    def by_students(self) -> "TrialQuerySet":
        return self.filter(tries__gt=0)


class Trial(Scored):
    """An instructor's trial answer, or a student's try in practice. It has no method until it is scored."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="trials")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.TextField()
    # Only a student's try has these. After an edit to the question it is not scored again.
    tries = models.PositiveSmallIntegerField(default=0)
    counted_since = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(null=True)  # of the question

    objects = TrialQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    @property
    def is_pending(self) -> bool:
        return not self.method


class StoredFeatures(models.Model):
    """One text's features or sentences, or a question's or reference's encoding, computed only once."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="stored_features", db_index=False)
    digest = models.CharField(max_length=32)  # of the text, the question, its references and the encoder
    data = models.BinaryField(null=True)  # none: the scorer failed on this text
    is_reread = models.BooleanField(default=False)  # by the entailment model

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "digest"], name="one_reading_each")]
