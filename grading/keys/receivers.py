"""What the answer keys do when `courses` or a worker asks."""

from django.dispatch import receiver

from courses.keys import read_key, read_number
from courses.models import Question
from grading.keys.stored import key_of
from grading.scoring.keys import Key, read_as


@receiver(read_key)
def key_of_question(question: Question, **signal: object) -> Key:
    return key_of(question)


@receiver(read_number)
def readings_of_number(text: str, language: str, **signal: object) -> list[str]:
    return read_as(text, language)
