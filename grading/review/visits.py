"""Where each marker is in an assignment."""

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
def take_next(queue: Queue) -> Visit | None:
    """Open the marker's next answer. The lock keeps two who ask at once from getting the same."""
    lock_questions(question.pk for question in queue.questions)
    found = next_in(queue)
    if not found:
        return None
    if found.are_only_sure_left and not queue.reads_sure:
        raise OnlySureLeftError
    return _open(found.answer_id, found.question_id, queue, reached_at=timezone.now())


@transaction.atomic
def open_answer(answer: Answer, queue: Queue) -> Visit:
    lock_questions([answer.question_id])
    return _open(answer.pk, answer.question_id, queue)


def _open(answer_id: int, question_id: int, queue: Queue, **changes: object) -> Visit:
    """With the question locked, so that no other request makes the same visit."""
    now, own = timezone.now(), Visit.objects.filter(marker=queue.marker)
    own.filter(question__in=queue.all_questions, opened_at__isnull=False).update(opened_at=None)
    if (earlier := own.filter(answer=answer_id)).update(opened_at=now, **changes):
        return earlier.get()
    return Visit.objects.create(
        answer_id=answer_id, question_id=question_id, marker=queue.marker, opened_at=now, reached_at=now
    )


def note_suggestion_seen(visit: Visit) -> None:
    if not visit.saw_suggestion:
        Visit.objects.filter(pk=visit.pk).update(saw_suggestion=True)


def skip(answer: Answer, marker: Enrolment) -> None:
    """Send an answer to the end of this marker's queue, and leave it free for others."""
    Visit.objects.filter(answer=answer, marker=marker).update(opened_at=None, skipped_at=timezone.now())
