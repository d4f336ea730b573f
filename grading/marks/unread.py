"""The marks that count although no person read their answers."""

from django.db.models import Count, QuerySet

from courses.models import Answer, Assignment, Question
from grading.models import MarkKind


def unread_answers(assignment: Assignment) -> QuerySet[Answer]:
    return Answer.objects.needing_marks().filter(question__assignment=assignment, mark__kind=MarkKind.BULK)


def count_unread(assignment: Assignment) -> dict[Question, int]:
    """For each question that has any, in order."""
    counts = dict(unread_answers(assignment).values_list("question").annotate(Count("pk")).order_by())
    return {question: counts[question.pk] for question in assignment.questions.all() if question.pk in counts}
