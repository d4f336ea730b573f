"""What people decided about single rubric items."""

from collections.abc import Iterable

from django.db import models

from courses.models import Answer, User
from grading.models.marks import Mark
from grading.models.rubrics import RubricItem
from grading.models.ticks import NO_TICKS, Ticks, ticks_by_set


class Verdict(models.Model):
    """Whether one answer earns one item. It needs no mark. The latest counts, and Undo deletes it."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="verdicts")
    item = models.ForeignKey(RubricItem, models.CASCADE, related_name="verdicts")
    is_ticked = models.BooleanField()
    marker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decision = models.UUIDField(db_index=True)
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


def verdict_ticks(answer_ids: Iterable[int]) -> dict[int, Ticks]:
    """By answer, for those that have verdicts."""
    return _by_answer(Verdict.objects.filter(answer__in=answer_ids))


def judged_ticks(question_id: int) -> dict[int, Ticks]:
    """By answer, all that people decided about the question's items. Ticks accepted unread are left out."""
    judged = _by_answer(Verdict.objects.filter(item__question=question_id))
    marks = Mark.objects.judged().filter(tick_set__question=question_id)
    set_ids = dict(marks.values_list("pk", "tick_set"))
    ticks = ticks_by_set(set_ids.values())
    for answer_id, set_id in set_ids.items():
        older = judged.get(answer_id)
        judged[answer_id] = ticks[set_id].over(older) if older else ticks[set_id]
    return judged


def _by_answer(verdicts: models.QuerySet[Verdict]) -> dict[int, Ticks]:
    found: dict[int, Ticks] = {}
    for answer_id, item_id, is_ticked in verdicts.values_list("answer", "item", "is_ticked"):
        found[answer_id] = found.get(answer_id, NO_TICKS).with_verdict(item_id, is_ticked)
    return found
