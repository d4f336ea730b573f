"""The only writer of marks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from courses.models import Question, User
from grading.models import Mark, MarkChange, SavedComment
from grading.pipeline.requests import request_scoring

POINTS_CHANGED = gettext_lazy("The question’s points have changed. Look again, then mark.")
STATE = [field.attname for field in Mark._meta.concrete_fields if not field.primary_key]


def lock_questions(question_ids: Iterable[int]) -> dict[int, Question]:
    """Make other markers of these questions wait until the transaction ends. Hand-ins do not wait."""
    questions = Question.objects.select_for_update(no_key=True).filter(pk__in=set(question_ids))
    return {question.pk: question for question in questions.order_by("pk")}


@transaction.atomic
def save_marks(marks: Sequence[Mark], marker: User | None) -> UUID:
    """Store unsaved marks, each with its `answer` set, as one decision, replacing any that are there."""
    questions = lock_questions(mark.answer.question_id for mark in marks)
    request_scoring(questions)
    return record_decision(marks, marker, questions)


def record_decision(marks: Sequence[Mark], marker: User | None, questions: Mapping[int, Question]) -> UUID:
    """`save_marks` for a caller that has locked the questions, and requests scoring itself."""
    decision, now = uuid4(), timezone.now()
    for mark in marks:
        question = questions[mark.answer.question_id]
        mark.out_of, mark.revision = question.points, mark.revision or question.revision
        mark.marker, mark.decision, mark.made_at = marker, decision, now
    amend_marks(marks, marker, MarkChange.Cause.MARKED)
    return decision


def amend_marks(marks: Sequence[Mark], user: User | None, cause: str) -> None:
    """Store marks as they stand, marker and all. The caller locks their questions and requests scoring."""
    Mark.objects.bulk_create(marks, update_conflicts=True, unique_fields=["answer"], update_fields=STATE)
    _record(marks, user, cause)


def remove_marks(marks: Sequence[Mark], user: User | None, cause: str) -> None:
    """Leave these answers unmarked. The caller locks their questions and requests scoring."""
    _record(marks, user, cause, points=None, comment="", decision=uuid4())
    Mark.objects.filter(pk__in=[mark.pk for mark in marks]).delete()


@transaction.atomic
def undo(decision: UUID, user: User | None) -> int:
    """Put back what a decision replaced, wherever no later one has replaced it in turn. Says how many."""
    standing = Mark.objects.filter(decision=decision)
    questions = lock_questions(standing.values_list("answer__question", flat=True).distinct())
    earlier = _replaced_by(decision)
    saved = SavedComment.objects.filter(question__in=questions).in_bulk()
    restored, removed = [], []
    for mark in standing:
        change = earlier.get(mark.pk)
        if change is None or change.points is None:
            removed.append(mark)
        elif change.out_of == mark.out_of:  # a mark out of other points can no longer stand
            old = Mark(answer_id=mark.pk, **_state(change))
            old.compose(*old.own, [saved[pk] for pk in old.saved_comment_ids])
            restored.append(old)
    amend_marks(restored, user, MarkChange.Cause.UNDONE)
    remove_marks(removed, user, MarkChange.Cause.UNDONE)
    request_scoring(questions)
    return len(restored) + len(removed)


def _replaced_by(decision: UUID) -> dict[int, MarkChange]:
    """For each answer, the last entry in its history before that decision."""
    earlier, reached = {}, set()
    for change in MarkChange.objects.filter(answer__mark__decision=decision):
        if change.decision == decision:
            reached.add(change.answer_id)
        elif change.answer_id not in reached:
            earlier[change.answer_id] = change
    return earlier


def _state(mark: Mark | MarkChange) -> dict[str, Any]:
    return {name: getattr(mark, name) for name in STATE}


def _record(marks: Sequence[Mark], user: User | None, cause: str, **changes: object) -> None:
    entry = {"cause": cause, "changed_by": user, "changed_at": timezone.now(), **changes}
    MarkChange.objects.bulk_create(MarkChange(answer_id=mark.pk, **_state(mark) | entry) for mark in marks)
