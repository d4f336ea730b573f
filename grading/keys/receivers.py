"""What the answer keys do when `courses` or a worker asks."""

from django.dispatch import receiver

from courses.keys import count_key_changes, read_key, read_number
from courses.models import Course, Question
from courses.models.assignments import Kind
from grading.keys.marking import KeyMarker, give_key_marks
from grading.keys.stored import key_of
from grading.pipeline.requests import key_marks_due
from grading.scoring.keys import Key, read_as


@receiver(read_key)
def key_of_question(question: Question, **signal: object) -> Key:
    return key_of(question)


@receiver(read_number)
def readings_of_number(text: str, language: str, **signal: object) -> list[str]:
    return read_as(text, language)


@receiver(key_marks_due)
def mark_by_key(question_id: int, **signal: object) -> None:
    give_key_marks(question_id)


@receiver(count_key_changes)
def changes_in_language(course: Course, language: str, **signal: object) -> int:
    questions = Question.objects.filter(assignment__course=course, kind=Kind.NUMBER)
    return sum(len(KeyMarker(question, language).changes()) for question in questions)
