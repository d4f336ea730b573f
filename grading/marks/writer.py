"""The only writer of marks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from courses.models import Answer, Question, User
from grading.insert import insert_like
from grading.marks.content import ZERO, Amendment, MarkContent, MarkOrigin, NewMark
from grading.models import Mark, MarkChange, SavedComment
from grading.pipeline.requests import request_scoring

POINTS_CHANGED = gettext_lazy("The question’s points have changed. Look again, then mark.")
STATE = [field.attname for field in Mark._meta.concrete_fields if not field.primary_key]


class Decision(NamedTuple):
    """One act of marking."""

    id: UUID
    marker_id: int | None
    made_at: datetime


def lock_questions(question_ids: Iterable[int]) -> dict[int, Question]:
    """Make other markers of these questions wait until the transaction ends. Hand-ins do not wait."""
    questions = Question.objects.select_for_update(no_key=True).filter(pk__in=set(question_ids))
    return {question.pk: question for question in questions.order_by("pk")}


@transaction.atomic
def save_marks(marks: Sequence[NewMark | Mark], marker: User | None) -> UUID:
    """Give these marks as one decision, replacing any that are there."""
    questions = lock_questions(mark.answer.question_id for mark in marks)
    request_scoring(questions)
    return record_decision(marks, marker, questions)


def record_decision(
    marks: Sequence[NewMark | Mark], marker: User | None, questions: Mapping[int, Question]
) -> UUID:
    """`save_marks` for a caller that has locked the questions, and requests scoring itself."""
    marks = [
        NewMark(m.answer, MarkContent.of(m), MarkOrigin.of(m)) if isinstance(m, Mark) else m for m in marks
    ]
    act = Decision(uuid4(), marker.pk if marker else None, timezone.now())
    texts = _saved_texts(mark.content for mark in marks)
    rows = [
        _assemble(answer.pk, questions[answer.question_id], content, origin, act, texts)
        for answer, content, origin in marks
    ]
    _store(rows, marker, MarkChange.Cause.MARKED)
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
        change = MarkChange(changed_by=marker, changed_at=act.made_at, **_state(mark))
        for template in (mark, change):
            insert_like(template, ["answer_id", "points", "comment"], rows)
    return act.id


def amend_marks(amendments: Sequence[Amendment | Mark], user: User | None, cause: str) -> None:
    """Change marks within their decisions. The caller locks their questions and requests scoring."""
    amendments = [Amendment(m, MarkContent.of(m)) if isinstance(m, Mark) else m for m in amendments]
    answers = Answer.objects.only("question").in_bulk([one.mark.answer_id for one in amendments])
    questions = Question.objects.in_bulk({answer.question_id for answer in answers.values()})
    texts = _saved_texts(one.content for one in amendments)
    rows = []
    for mark, content, origin in amendments:
        question = questions[answers[mark.answer_id].question_id]
        act = Decision(mark.decision, mark.marker_id, mark.made_at)
        rows.append(_assemble(mark.answer_id, question, content, origin or MarkOrigin.of(mark), act, texts))
    _store(rows, user, cause)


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


def _assemble(
    answer_id: int,
    question: Question,
    content: MarkContent,
    origin: MarkOrigin,
    act: Decision,
    texts: Mapping[int, str],
) -> Mark:
    """The one place where a mark is made."""
    saved = content.saved_comment_ids
    return Mark(
        answer_id=answer_id,
        out_of=question.points,
        points=content.points,
        comment="\n".join(filter(None, [*(texts[pk] for pk in saved), content.own_comment])),
        saved_comment_ids=list(saved),
        own_points=min(max(content.own_points, ZERO), question.points) if saved else None,
        own_comment=content.own_comment if saved else "",
        **vars(origin) | {"revision": origin.revision or question.revision},
        decision=act.id,
        marker_id=act.marker_id,
        made_at=act.made_at,
    )


def _saved_texts(contents: Iterable[MarkContent]) -> dict[int, str]:
    ids = {pk for content in contents for pk in content.saved_comment_ids}
    return dict(SavedComment.objects.filter(pk__in=ids).values_list("pk", "text"))


def _store(marks: Sequence[Mark], user: User | None, cause: str) -> None:
    Mark.objects.bulk_create(marks, update_conflicts=True, unique_fields=["answer"], update_fields=STATE)
    _record(marks, user, cause)


def _state(mark: Mark | MarkChange) -> dict[str, Any]:
    return {name: getattr(mark, name) for name in STATE}


def _record(marks: Sequence[Mark], user: User | None, cause: str, **changes: object) -> None:
    entry = {"cause": cause, "changed_by": user, "changed_at": timezone.now(), **changes}
    MarkChange.objects.bulk_create(MarkChange(answer_id=mark.pk, **_state(mark) | entry) for mark in marks)
