"""How far the marking of each question and assignment has come."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count

from courses.models import Answer, Assignment, Question


@dataclass(frozen=True)
class QuestionProgress:
    question: Question
    answers: int = 0  # that need a mark
    marked: int = 0

    @property
    def left(self) -> int:
        return self.answers - self.marked


@dataclass(frozen=True)
class Progress:
    assignment: Assignment
    questions: list[QuestionProgress]

    @property
    def answers(self) -> int:
        return sum(each.answers for each in self.questions)

    @property
    def marked(self) -> int:
        return sum(each.marked for each in self.questions)

    @property
    def left(self) -> int:
        return self.answers - self.marked

    @property
    def next_question(self) -> Question | None:
        return next((each.question for each in self.questions if each.left), None)


def progress_of(assignments: Iterable[Assignment]) -> list[Progress]:
    assignments = list(assignments)
    questions = list(Question.objects.filter(assignment__in=assignments))
    to_mark = [each for each in questions if each.outcome == Question.Outcome.MARKED]
    answers = Answer.objects.written().filter(question__in=to_mark)
    counts = {pk: both for pk, *both in answers.values_list("question").annotate(Count("pk"), Count("mark"))}
    by_assignment = defaultdict(list)
    for question in questions:
        by_assignment[question.assignment_id].append(QuestionProgress(question, *counts.get(question.pk, ())))
    return [Progress(each, by_assignment[each.pk]) for each in assignments]
