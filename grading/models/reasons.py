from django.db import models

from courses.models import Question

MAX_REASON = 2000


class UnreadReason(models.Model):
    """The reason last given for one level of mark, offered again when more answers are accepted unread."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="unread_reasons", db_index=False)
    points = models.DecimalField(max_digits=6, decimal_places=2)
    out_of = models.DecimalField(max_digits=6, decimal_places=2)  # the question's points at that time
    text = models.TextField(max_length=MAX_REASON, blank=True)  # empty: the reference is shown instead

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "points"], name="one_reason_each")]
