"""Every change of a rubric is kept, so that a mark that Undo brings back can follow it."""

from django.db.models import Max
from django.utils import timezone

from courses.models import User
from grading.models import MarkChange, QuestionRubric, RubricChange


def record_rubric_change(before: QuestionRubric, after: QuestionRubric, user: User | None) -> None:
    """The caller locks the question."""
    old, new = before.snapshot(), after.snapshot()
    if old["items"] == new["items"]:
        return
    entries = MarkChange.objects.filter(answer__question=after.question_id)
    RubricChange.objects.create(
        question_id=after.question_id,
        before=old,
        after=new,
        changed_by=user,
        changed_at=timezone.now(),
        last_mark_change=entries.aggregate(last=Max("pk", default=0))["last"],
    )
