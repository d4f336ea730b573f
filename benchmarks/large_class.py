"""A class of any size that has answered ten real questions, on the scratch site."""

from benchmarks.scratch_site import real_question

# isort: split
from django.core.management import call_command
from django.test import Client

from courses.models import Answer, Question
from grading.marks.writer import save_marks
from tests.cast import account, add_answers, add_question, build_cast, new_mark

SIZES = (30, 1000, 10_000)
QUESTIONS = 10


def build_class(size: int, distinct_questions: int, distinct_texts: int) -> object:
    """In place of all that the site held. Beyond those numbers, questions and their answers repeat."""
    call_command("flush", interactive=False, verbosity=0)
    cast, first = build_cast(), []
    for number in range(QUESTIONS):
        text, reference, texts = real_question(number % distinct_questions, min(size, distinct_texts))
        texts = [texts[at % len(texts)] for at in range(size)]
        if not number:
            Question.objects.update(text=text)
            cast.question.refresh_from_db()
            cast.question.references.update(text=reference)
            first = add_answers(cast.question, texts)
            continue
        question = add_question(cast.assignment, text, reference)
        Answer.objects.bulk_create(
            Answer(submission=each.submission, question=question, text=text, handed_in_at=each.handed_in_at)
            for each, text in zip(first, texts, strict=True)
        )
    return cast


def mark(cast: object, every: int) -> None:
    """All the class's unmarked answers, or every so many of them."""
    answers = Answer.objects.filter(mark=None).exclude(pk=cast.answer.pk).order_by("pk")[::every]
    save_marks([new_mark(each, len(each.text) % 3) for each in answers], cast.instructor.user)


def client_of(person: object) -> Client:
    client = Client(SERVER_NAME="localhost")
    if person:
        client.force_login(account(person))
    return client
