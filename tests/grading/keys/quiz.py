"""Questions with a key, and an editor's page filled in as a browser would."""

from django.urls import reverse
from django.utils import timezone

from courses.models import Question
from grading.models import Mark
from grading.pipeline.work import work_once
from grading.scoring.keys import Accepted, ChoiceKey, ExactKey, NumberKey, Option, Value
from tests.cast import add_answers

CAPITAL = ChoiceKey([Option("zq1", "Paris", 1), Option("zq2", "Lyon"), Option("zq3", "Nice")])
DELAY = NumberKey([Value("1.2", "0.05")], unit="ms", credit_without_unit=0.5)
PROTOCOL = ExactKey([Accepted("ARP")])


def add_key_question(assignment, key, text="Which is it?", points=2):
    position = assignment.questions.count() + 1
    fields = {"text": text, "points": points, "kind": key.kind, "key": key.to_json()}
    return Question.objects.get(pk=assignment.questions.create(position=position, **fields).pk)


def work():
    while work_once():
        pass


def answered(cast, key, texts):
    """A question that its key has marked, alone in its assignment."""
    cast.question.delete()
    question = add_key_question(cast.assignment, key)
    answers = add_answers(question, texts)
    work()
    return question, answers


def points_of(answers):
    marks = Mark.objects.in_bulk([answer.pk for answer in answers])
    return [float(marks[answer.pk].points) if answer.pk in marks else None for answer in answers]


def release(assignment, **fields):
    type(assignment).objects.filter(pk=assignment.pk).update(released_at=timezone.now(), **fields)


def edit_url(question):
    return reverse("edit_question", args=[question.pk])
