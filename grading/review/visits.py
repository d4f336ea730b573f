"""Where each marker is in a question."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Enrolment, Question
from grading.models import Visit
from grading.review.queue import next_answer


@transaction.atomic
def take_next(question: Question, marker: Enrolment, share: Q) -> Visit | None:
    """Open the marker's next answer. The lock keeps two who ask at once from getting the same."""
    lock_questions([question.pk])
    answer = next_answer(question, marker, share)
    return _open(answer, marker, reached_at=timezone.now()) if answer else None


@transaction.atomic
def open_answer(answer: Answer, marker: Enrolment) -> Visit:
    lock_questions([answer.question_id])
    return _open(answer, marker)


def _open(answer: Answer, marker: Enrolment, **changes: object) -> Visit:
    now = timezone.now()
    Visit.objects.filter(question=answer.question_id, marker=marker, opened_at__isnull=False).update(
        opened_at=None
    )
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
