"""The marks that count although no person read their answers."""

from django.db.models import Count

from courses.models import Answer, Assignment, Question
from grading.models import MarkKind


def count_unread(assignment: Assignment) -> dict[Question, int]:
    """For each question that has any, in order."""
    questions = list(assignment.questions.all())
    unread = Answer.objects.needing_marks().filter(question__in=questions, mark__kind=MarkKind.BULK)
    counts = dict(unread.values_list("question").annotate(Count("pk")).order_by())
    return {question: counts[question.pk] for question in questions if question.pk in counts}
