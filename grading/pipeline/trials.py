"""Trial answers: an instructor sees what a text would get. They teach the scorer nothing."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Question, User
from grading.models import Trial
from grading.pipeline.requests import request_scoring

MOST_TRIALS = 20  # kept for each question and author


def trials_of(question: Question, author: User) -> QuerySet[Trial]:
    """The latest first. Each `is_pending` for a moment."""
    return Trial.objects.by_staff().filter(question=question, author=author)


@transaction.atomic
def try_answers(question: Question, author: User, texts: Sequence[str]) -> None:
    trials = trials_of(question, author)
    trials.filter(text__in=texts).delete()
    Trial.objects.bulk_create(Trial(question=question, author=author, text=text) for text in reversed(texts))
    trials.filter(pk__in=list(trials.values_list("pk", flat=True)[MOST_TRIALS:])).delete()
    request_scoring([question.pk])


def try_again(question_ids: Sequence[int]) -> None:
    """Inside the action that edits these questions, and requests their scoring."""
    Trial.objects.by_staff().filter(question__in=question_ids).update(method="")
