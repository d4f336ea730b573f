"""The only writer of marks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Question, User
from grading.insert import insert_like
from grading.marks.content import ZERO, Amendment, MarkContent, MarkOrigin, NewMark
from grading.marks.history import marks_replaced_by
from grading.models import Mark, MarkChange, SavedComment
from grading.pipeline.requests import request_scoring

POINTS_CHANGED = gettext_lazy("The question’s points have changed. Look again, then mark.")
STATE = [field.attname for field in Mark._meta.concrete_fields if not field.primary_key]


class Decision(NamedTuple):
    """One act of marking."""

    id: UUID
    marker_id: int | None
    made_at: datetime


@transaction.atomic
def save_marks(marks: Sequence[NewMark], marker: User | None) -> UUID:
    """Give these marks as one decision, replacing any that are there."""
    questions = lock_questions(mark.answer.question_id for mark in marks)
    request_scoring(questions)
    return record_decision(marks, marker, questions)


def record_decision(
    marks: Sequence[NewMark],
    marker: User | None,
    questions: Mapping[int, Question],
    is_from_review: bool = False,
    kept_markers: Mapping[int, int | None] | None = None,
) -> UUID:
    """`save_marks` for a caller that has locked the questions, and requests scoring itself.

    `kept_markers` names, by answer, whose mark it stays where only the comment changes.
    """
    act = Decision(uuid4(), marker.pk if marker else None, timezone.now())
    saved = _saved_comments(questions)
    rows = [
        _assemble(answer.pk, questions[answer.question_id], content, origin, act, saved)
        for answer, content, origin in marks
    ]
    for row in rows:
        row.marker_id = (kept_markers or {}).get(row.answer_id, row.marker_id)
    _store(rows, saved, marker, MarkChange.Cause.MARKED, is_from_review=is_from_review)
    return act.id


def save_first_marks(
    marks: Mapping[Question, Sequence[tuple[int, MarkContent]]], origin: MarkOrigin, marker: User
) -> UUID:
    """`record_decision` for very many answers, by id, that have no mark yet. It takes no saved comments."""
    act = Decision(uuid4(), marker.pk, timezone.now())
    for question, contents in marks.items():
        assert not any(content.saved_comment_ids for _, content in contents)
        rows = [(pk, str(content.points), content.own_comment) for pk, content in contents]
        mark = _assemble(0, question, MarkContent(ZERO), origin, act, {})
        change = _entry(mark, marker, act.made_at)
        for template in (mark, change):
            insert_like(template, ["answer_id", "points", "comment"], rows)
    return act.id


def amend_marks(
    amendments: Sequence[Amendment], user: User | None, cause: str, is_scaled: bool = False
) -> None:
    """Change marks within their decisions. The caller locks their questions and requests scoring."""
    answers = Answer.objects.only("question").in_bulk([one.mark.answer_id for one in amendments])
    questions = Question.objects.in_bulk({answer.question_id for answer in answers.values()})
    saved = _saved_comments(questions)
    rows = []
    for mark, content, origin in amendments:
        question = questions[answers[mark.answer_id].question_id]
        act = Decision(mark.decision, mark.marker_id, mark.made_at)
        rows.append(_assemble(mark.answer_id, question, content, origin or MarkOrigin.of(mark), act, saved))
    _store(rows, saved, user, cause, is_scaled=is_scaled)


def remove_marks(marks: Sequence[Mark], user: User | None, cause: str) -> None:
    """Leave these answers unmarked. The caller locks their questions and requests scoring."""
    now, removal = timezone.now(), {"cause": cause, "points": None, "comment": "", "decision": uuid4()}
    MarkChange.objects.bulk_create(_entry(mark, user, now, **removal) for mark in marks)
    Mark.objects.filter(pk__in=[mark.pk for mark in marks]).delete()


@transaction.atomic
def undo(decision: UUID, user: User | None) -> int:
    """Put back what a decision replaced, wherever no later one has replaced it in turn. Says how many."""
    standing = Mark.objects.filter(decision=decision)
    questions = lock_questions(standing.values_list("answer__question", flat=True).distinct())
    restored = marks_replaced_by(decision, _saved_comments(questions))
    removed = [mark for mark in standing if mark.pk not in restored]
    amend_marks(list(restored.values()), user, MarkChange.Cause.UNDONE)
    remove_marks(removed, user, MarkChange.Cause.UNDONE)
    request_scoring(questions)
    return len(restored) + len(removed)


def preview(mark: NewMark, question: Question) -> Mark:
    """The mark as it would be stored. It writes nothing."""
    act = Decision(uuid4(), None, timezone.now())
    return _assemble(mark.answer.pk, question, mark.content, mark.origin, act, _saved_comments([question.pk]))


def _assemble(
    answer_id: int,
    question: Question,
    content: MarkContent,
    origin: MarkOrigin,
    act: Decision,
    saved: Mapping[int, SavedComment],
) -> Mark:
    """The one place where a mark is made."""
    ids = content.saved_comment_ids
    return Mark(
        answer_id=answer_id,
        out_of=question.points,
        points=content.points,
        comment="\n".join(filter(None, [*(saved[pk].text for pk in ids), content.own_comment])),
        saved_comment_ids=list(ids),
        own_points=min(max(content.own_points, ZERO), question.points) if ids else None,
        own_comment=content.own_comment if ids else "",
        **vars(origin) | {"revision": origin.revision or question.revision},
        decision=act.id,
        marker_id=act.marker_id,
        made_at=act.made_at,
    )


def _saved_comments(question_ids: Iterable[int]) -> dict[int, SavedComment]:
    return SavedComment.objects.filter(question__in=question_ids).in_bulk()


def _store(
    marks: Sequence[Mark], saved: Mapping[int, SavedComment], user: User | None, cause: str, **details: bool
) -> None:
    Mark.objects.bulk_create(marks, update_conflicts=True, unique_fields=["answer"], update_fields=STATE)
    now, entries = timezone.now(), []
    for mark in marks:
        deductions = [str(saved[pk].deduction) for pk in mark.saved_comment_ids]
        entries.append(_entry(mark, user, now, cause=cause, deductions=deductions, **details))
    MarkChange.objects.bulk_create(entries)


def _entry(mark: Mark, user: User | None, now: datetime, **changes: object) -> MarkChange:
    state = {name: getattr(mark, name) for name in STATE}
    return MarkChange(answer_id=mark.pk, changed_by=user, changed_at=now, **state | changes)
