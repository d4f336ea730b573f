"""Accepted marks that a corrected question has left behind."""

from django.db.models import QuerySet

from courses.models import Question
from grading.models import Mark, MarkKind


def outdated_marks(question: Question) -> QuerySet[Mark]:
    """Those accepted before the question last changed."""
    return Mark.objects.filter(
        answer__in=question.answers.markable(),
        kind__in=[MarkKind.ACCEPTED, MarkKind.BULK],
        revision__lt=question.revision,
    )


def awaits_reassessment(question: Question) -> bool:
    if question.revision == 1:
        return False
    return outdated_marks(question).exclude(answer__reassessment__revision=question.revision).exists()
