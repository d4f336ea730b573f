from django.db.models import QuerySet

from courses.models import Answer
from grading.models import Suggestion


def ids_with_equals(answers: QuerySet[Answer]) -> set[int]:
    """The ids of these answers, and of all that were scored as equal to one of them."""
    rows = list(answers.values_list("pk", "question", "suggestion__key"))
    wordings = {(question, key) for _, question, key in rows}
    candidates = Suggestion.objects.filter(
        answer__question__in={question for question, _ in wordings}, key__in={key for _, key in wordings}
    ).values_list("pk", "answer__question", "key")
    return {pk for pk, question, key in [*rows, *candidates] if (question, key) in wordings}
