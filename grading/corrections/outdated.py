"""Accepted marks that a corrected question has left behind."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from courses.models import Question
from grading.marks.blindness import blind_answer_ids
from grading.models import Mark, MarkKind


class Change(NamedTuple):
    mark: Mark
    credit: float
    points: Decimal


def outdated_marks(question: Question) -> QuerySet[Mark]:
    """Those accepted before the question last changed."""
    return Mark.objects.filter(
        answer__in=question.answers.markable(),
        kind__in=[MarkKind.ACCEPTED, MarkKind.BULK],
        revision__lt=question.revision,
    )


def awaits_reassessment(question: Question) -> bool:
    unchecked = outdated_marks(question).exclude(answer__reassessment__revision=question.revision)
    return question.revision > 1 and unchecked.exists()


def changes_of(question: Question) -> list[Change]:
    """The outdated marks for which the scorer now suggests other points."""
    marks = outdated_marks(question).filter(answer__reassessment__revision=question.revision)
    shown = marks.exclude(pk__in=blind_answer_ids([question.pk])).select_related("answer__reassessment")
    changes = []
    for mark in shown.order_by("answer__text", "pk"):
        credit = mark.answer.reassessment.credit
        if credit is not None and (points := question.points_for(credit)) != mark.own[0]:
            changes.append(Change(mark, credit, points))
    return changes
