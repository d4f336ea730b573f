"""Where each marker is in an assignment."""

from collections.abc import Container

from django.db import transaction
from django.utils import timezone

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Enrolment
from grading.models import Visit
from grading.review.order import next_in
from grading.review.queue import Queue


class OnlySureLeftError(Exception):
    """All that is left for this marker may be accepted unread."""


@transaction.atomic
def take_next(queue: Queue, sure: Container[object]) -> Visit | None:
    """Open the marker's next answer. The lock keeps two who ask at once from getting the same."""
    lock_questions(question.pk for question in queue.questions)
    found = next_in(queue, sure)
    if not found:
        return None
    if found.are_only_sure_left and not queue.reads_sure:
        raise OnlySureLeftError
    answer = Answer.objects.select_related("question").get(pk=found.answer_id)
    return _open(answer, queue.marker, reached_at=timezone.now())


@transaction.atomic
def open_answer(answer: Answer, marker: Enrolment) -> Visit:
    lock_questions([answer.question_id])
    return _open(answer, marker)


def _open(answer: Answer, marker: Enrolment, **changes: object) -> Visit:
    now = timezone.now()
    own = Visit.objects.filter(question__assignment=answer.question.assignment_id, marker=marker)
    own.exclude(opened_at=None).update(opened_at=None)
    return Visit.objects.update_or_create(
        answer=answer,
        marker=marker,
        defaults={"opened_at": now, **changes},
        create_defaults={"question_id": answer.question_id, "opened_at": now, "reached_at": now},
    )[0]


def note_suggestion_seen(visit: Visit) -> None:
    if not visit.saw_suggestion:
        Visit.objects.filter(pk=visit.pk).update(saw_suggestion=True)


def skip(answer: Answer, marker: Enrolment) -> None:
    """Send an answer to the end of this marker's queue, and leave it free for others."""
    Visit.objects.filter(answer=answer, marker=marker).update(opened_at=None, skipped_at=timezone.now())
