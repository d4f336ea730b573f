"""What `grading` does when `courses` tells of a change, or asks for a count."""

from decimal import Decimal

from django.dispatch import receiver

from courses.models import Question, User
from courses.signals import (
    answers_changed,
    count_marks,
    count_rubric_points,
    points_changed,
    questions_changed,
)
from grading.marks.rescaling import rescale_marks
from grading.models import Mark, RubricItem
from grading.pipeline.requests import request_scoring
from grading.pipeline.trials import try_again


@receiver([answers_changed, questions_changed])
def score_again(question_ids: list[int], **signal: object) -> None:
    request_scoring(question_ids)


@receiver(questions_changed)
def score_trials_again(question_ids: list[int], **signal: object) -> None:
    try_again(question_ids)


@receiver(points_changed)
def change_marks(question: Question, old_points: Decimal, policy: str, user: User, **signal: object) -> None:
    rescale_marks(question, old_points, policy, user)


@receiver(count_marks)
def marks_of_questions(question_ids: list[int], **signal: object) -> int:
    return Mark.objects.filter(answer__question__in=question_ids).count()


@receiver(count_rubric_points)
def items_with_points(question_ids: list[int], **signal: object) -> int:
    return RubricItem.objects.filter(question__in=question_ids).exclude(points=0).count()
