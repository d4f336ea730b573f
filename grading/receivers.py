"""What `grading` does when `courses` tells of a change."""

from django.dispatch import receiver

from courses.signals import answers_changed, questions_changed
from grading.pipeline.requests import request_scoring
from grading.pipeline.trials import try_again


@receiver([answers_changed, questions_changed])
def score_again(question_ids: list[int], **signal: object) -> None:
    request_scoring(question_ids)


@receiver(questions_changed)
def score_trials_again(question_ids: list[int], **signal: object) -> None:
    try_again(question_ids)
