"""What people ask of the model. A worker makes the calls."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Question
from courses.queue import wake
from grading.models import ChatState, OpinionProgress, Priority, RubricDraft, StoredOpinion
from grading.opinions.consent import may_send
from grading.pipeline.opinions import ASK_TASK
from grading.pipeline.requests import request_scoring

PAUSE = timedelta(minutes=30)


def request_test() -> None:
    ChatState.objects.update_or_create(pk=1, defaults={"awaits_test": True})
    wake(ASK_TASK)


def request_draft(question: Question) -> None:
    if may_send(question.assignment.course):
        RubricDraft(question=question).save()
        wake(ASK_TASK)


def drafted_items(question: Question) -> list[str]:
    return RubricDraft.objects.filter(question=question).values_list("items", flat=True).first() or []


@transaction.atomic
def pause(course: Course) -> None:
    """For the whole course, since one question's opinions move the others' suggestions."""
    progress = OpinionProgress.objects.filter(question__assignment__course=course)
    progress.update(paused_until=timezone.now() + PAUSE)
    # The opinions of the turn that is under way count too.
    request_scoring(progress.filter(waiting__gt=0).values_list("pk", flat=True), Priority.BATCH)


def resume(course: Course) -> None:
    OpinionProgress.objects.filter(question__assignment__course=course).update(paused_until=None)
    wake(ASK_TASK)


@transaction.atomic
def retry_failed(course: Course) -> None:
    failed = StoredOpinion.objects.filter(answer__question__assignment__course=course, credit=None)
    request_scoring(failed.values_list("answer__question", flat=True), Priority.BATCH)
    failed.delete()
