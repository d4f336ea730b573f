"""How far the marking of some answers, a question or an assignment has come."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from courses.models import Answer, Assignment, Question


@dataclass(frozen=True)
class Progress:
    marked: int
    answers: int  # that need a mark or have one

    @property
    def left(self) -> int:
        return self.answers - self.marked


@dataclass(frozen=True)
class QuestionProgress(Progress):
    question: Question


@dataclass(frozen=True)
class AssignmentProgress(Progress):
    assignment: Assignment
    questions: list[QuestionProgress]


def progress_among(answers: QuerySet[Answer]) -> Progress:
    return Progress(**answers.aggregate(marked=Count("mark"), answers=Count("pk")))


def progress_of(assignments: Iterable[Assignment]) -> list[AssignmentProgress]:
    assignments = list(assignments)
    questions = list(Question.objects.filter(assignment__in=assignments))
    answers = Answer.objects.needing_marks().filter(question__in=questions)
    counts = {pk: both for pk, *both in answers.values_list("question").annotate(Count("mark"), Count("pk"))}
    parts = defaultdict(list)
    for question in questions:
        marked, count = counts.get(question.pk, (0, 0))
        parts[question.assignment_id].append(QuestionProgress(marked, count, question))
    return [AssignmentProgress(*summed(parts[each.pk]), each, parts[each.pk]) for each in assignments]


def summed(parts: Iterable[Progress]) -> tuple[int, int]:
    """The marked answers and all the answers of these parts together."""
    parts = list(parts)
    return sum(each.marked for each in parts), sum(each.answers for each in parts)
