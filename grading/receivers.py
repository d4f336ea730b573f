"""What `grading` does when `courses` tells of a change, or asks for a count."""

from collections.abc import Mapping
from decimal import Decimal

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from courses.models import Course, Question, User
from courses.signals import (
    answers_changed,
    count_marks,
    count_rubric_points,
    course_copied,
    points_changed,
    questions_changed,
    questions_copied,
)
from grading.marks.rescaling import rescale_marks
from grading.models import Mark, RubricItem
from grading.pipeline.earlier import link_course, link_questions, relearn_without
from grading.pipeline.requests import request_scoring
from grading.pipeline.trials import try_again
from grading.rubrics.actions import copy_rubric


@receiver([answers_changed, questions_changed])
def score_again(question_ids: list[int], **signal: object) -> None:
    request_scoring(question_ids)


@receiver(questions_changed)
def score_trials_again(question_ids: list[int], **signal: object) -> None:
    try_again(question_ids)


@receiver(points_changed)
def change_marks(question: Question, old_points: Decimal, policy: str, user: User, **signal: object) -> None:
    rescale_marks(question, old_points, policy, user)


@receiver(questions_copied)
def copy_rubrics_and_link(copies: Mapping[int, Question], **signal: object) -> None:
    for pk, source in Question.objects.in_bulk(copies).items():
        copy_rubric(source, copies[pk])
    link_questions(copies)


@receiver(course_copied)
def link_copied_course(copy: Course, source: Course, **signal: object) -> None:
    link_course(copy, source)


@receiver(pre_delete, sender=Question)
def relearn_without_question(instance: Question, **signal: object) -> None:
    """Django's own signal, since a question also goes with its assignment or its course."""
    relearn_without([instance.pk])


@receiver(count_marks)
def marks_of_questions(question_ids: list[int], **signal: object) -> int:
    return Mark.objects.filter(answer__question__in=question_ids).count()


@receiver(count_rubric_points)
def items_with_points(question_ids: list[int], **signal: object) -> int:
    return RubricItem.objects.filter(question__in=question_ids).exclude(points=0).count()
