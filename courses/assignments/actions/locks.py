"""Every writer takes the row locks that it needs in one order, so that no two can wait for each other:

the course (`lock_people`), an upload, the assignment, submissions, questions by id, a spot check.
"""

from collections.abc import Iterable

from courses.models import Assignment, Question
from courses.people.actions.enrolments import lock_people


def lock_assignment(assignment: Assignment) -> Assignment:
    return Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)


def lock_questions(question_ids: Iterable[int]) -> dict[int, Question]:
    """Make other writers of these questions wait until the transaction ends. Hand-ins do not wait.

    A transaction names all of its questions in its first call.
    """
    questions = Question.objects.select_for_update(no_key=True).filter(pk__in=set(question_ids))
    return {question.pk: question for question in questions.order_by("pk")}


def lock_for_deleting(assignment: Assignment) -> None:
    """Deleting reaches rows in an order of its own, so it first takes every lock, in ours."""
    lock_people(assignment.course_id)
    lock_assignment(assignment)
    list(assignment.submissions.select_for_update(no_key=True).order_by("pk").values("pk"))
    lock_questions(assignment.questions.values_list("pk", flat=True))
