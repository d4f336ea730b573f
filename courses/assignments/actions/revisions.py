from collections.abc import Iterable

from django.db.models import F

from courses.assignments.actions.locks import lock_questions
from courses.models import Question
from courses.signals import questions_changed


def revise(question_ids: Iterable[int]) -> None:
    """Record, inside an action, that what these questions are scored against has changed."""
    question_ids = list(lock_questions(question_ids))
    Question.objects.filter(pk__in=question_ids).update(revision=F("revision") + 1)
    questions_changed.send(Question, question_ids=question_ids)
