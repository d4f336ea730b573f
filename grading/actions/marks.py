"""The only writer of marks."""

from collections.abc import Iterable, Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from courses.models import Question, User
from grading.models import Mark, MarkChange
from grading.pipeline.requests import request_scoring

STATE = [field.attname for field in Mark._meta.concrete_fields if not field.primary_key]


def lock_questions(question_ids: Iterable[int]) -> dict[int, Question]:
    """Make other markers of these questions wait until the transaction ends. Hand-ins do not wait."""
    questions = Question.objects.select_for_update(no_key=True).filter(pk__in=set(question_ids))
    return {question.pk: question for question in questions.order_by("pk")}


@transaction.atomic
def save_marks(marks: Sequence[Mark], marker: User | None) -> UUID:
    """Store unsaved marks, each with its `answer` set, as one decision, replacing any that are there."""
    questions = lock_questions(mark.answer.question_id for mark in marks)
    decision, now = uuid4(), timezone.now()
    for mark in marks:
        mark.out_of = questions[mark.answer.question_id].points
        mark.marker, mark.decision, mark.made_at = marker, decision, now
    Mark.objects.bulk_create(marks, update_conflicts=True, unique_fields=["answer"], update_fields=STATE)
    MarkChange.objects.bulk_create(
        MarkChange(answer_id=mark.answer_id, **{name: getattr(mark, name) for name in STATE})
        for mark in marks
    )
    request_scoring(questions)
    return decision
