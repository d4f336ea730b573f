"""The only writer of marks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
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
from grading.marks.tick_sets import store_tick_sets
from grading.models import (
    Mark,
    MarkChange,
    MarkKind,
    MarksStamp,
    QuestionRubric,
    RubricItem,
    Verdict,
    load_ticks,
)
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
    rubrics = QuestionRubric.of_each(questions.values())
    rows = []
    for answer, content, origin in marks:
        rubric = rubrics[answer.question_id]
        mark = _assemble(answer.pk, questions[answer.question_id], content, origin, act, rubric)
        mark.marker_id = (kept_markers or {}).get(answer.pk, mark.marker_id)
        rows.append((mark, rubric))
    _store(rows, marker, MarkChange.Cause.MARKED, is_from_review=is_from_review)
    return act.id


def save_first_marks(
    marks: Mapping[Question, Sequence[tuple[int, MarkContent]]], origin: MarkOrigin, marker: User
) -> UUID:
    """`record_decision` for very many answers, by id, that have no mark yet."""
    act = Decision(uuid4(), marker.pk, timezone.now())
    for question, contents in marks.items():
        rubric = QuestionRubric.of(question)
        set_ids = store_tick_sets(rubric, [content.ticks for _, content in contents])
        rows = []
        for pk, content in contents:
            comment, own_comment = _comments(content, rubric)
            rows.append(
                (pk, str(content.points), comment, own_comment, set_ids[content.ticks], str(content.cut_off))
            )
        mark = _assemble(0, question, MarkContent(ZERO), origin, act, rubric)
        for template in (mark, _entry(mark, marker, act.made_at)):
            insert_like(
                template, ["answer_id", "points", "comment", "own_comment", "tick_set_id", "cut_off"], rows
            )
    _stamp(question.pk for question in marks)
    return act.id


@transaction.atomic
def record_verdicts(
    item: RubricItem, verdicts: Mapping[int, bool], marker: User, keep_points: bool = False
) -> UUID:
    """Say, by answer, whether it earns this item. A mark that was given by ticks takes the tick too."""
    questions = lock_questions([item.question_id])
    question = questions[item.question_id]
    rubric = QuestionRubric.of(question)
    answers = question.answers.only("question").in_bulk(verdicts)
    standing = Mark.objects.in_bulk(answers)
    load_ticks(standing.values())
    marks, kept_markers = [], {}
    for pk, mark in standing.items():
        old, origin = MarkContent.of(mark), MarkOrigin.of(mark)
        content = old.with_verdict(rubric, item, verdicts[pk], keep_points)
        if content.points == old.points:
            kept_markers[pk] = mark.marker_id
        elif mark.kind != MarkKind.BULK:
            origin = replace(origin, kind=MarkKind.TYPED)
        if content != old:
            marks.append(NewMark(answers[pk], content, origin))
    decision, now = record_decision(marks, marker, questions, kept_markers=kept_markers), timezone.now()
    Verdict.objects.bulk_create(
        Verdict(
            answer_id=pk, item=item, is_ticked=verdicts[pk], marker=marker, decision=decision, made_at=now
        )
        for pk in answers
    )
    request_scoring(questions)
    return decision


def amend_marks(
    amendments: Sequence[Amendment], user: User | None, cause: str, is_scaled: bool = False
) -> None:
    """Change marks within their decisions. The caller locks their questions and requests scoring."""
    answers = Answer.objects.only("question").in_bulk([one.mark.answer_id for one in amendments])
    questions = Question.objects.in_bulk({answer.question_id for answer in answers.values()})
    rubrics = QuestionRubric.of_each(questions.values())
    rows = []
    for mark, content, origin in amendments:
        question = questions[answers[mark.answer_id].question_id]
        act = Decision(mark.decision, mark.marker_id, mark.made_at)
        rubric = rubrics[question.pk]
        amended = _assemble(mark.answer_id, question, content, origin or MarkOrigin.of(mark), act, rubric)
        rows.append((amended, rubric))
    _store(rows, user, cause, is_scaled=is_scaled)


def remove_marks(marks: Sequence[Mark], user: User | None, cause: str) -> None:
    """Leave these answers unmarked. The caller locks their questions and requests scoring."""
    emptied = {"points": None, "comment": "", "own_comment": "", "tick_set_id": None, "cut_off": ZERO}
    now, removal = timezone.now(), {"cause": cause, "decision": uuid4(), **emptied}
    MarkChange.objects.bulk_create(_entry(mark, user, now, **removal) for mark in marks)
    removed = Mark.objects.filter(pk__in=[mark.pk for mark in marks])
    _stamp(removed.values_list("answer__question", flat=True).distinct())
    removed.delete()


@transaction.atomic
def undo(decision: UUID, user: User | None) -> int:
    """Put back what a decision replaced, wherever no later one has replaced it in turn. Says how many."""
    standing = Mark.objects.filter(decision=decision)
    verdicts = Verdict.objects.filter(decision=decision)
    rows = [
        *standing.values_list("answer__question", "answer"),
        *verdicts.values_list("answer__question", "answer"),
    ]
    questions = lock_questions({question_id for question_id, _ in rows})
    restored = marks_replaced_by(decision, questions)
    removed = [mark for mark in standing if mark.pk not in restored]
    answer_ids = {*restored, *(mark.pk for mark in removed), *verdicts.values_list("answer", flat=True)}
    amend_marks(list(restored.values()), user, MarkChange.Cause.UNDONE)
    remove_marks(removed, user, MarkChange.Cause.UNDONE)
    verdicts.delete()
    request_scoring(questions)
    return len(answer_ids)


def preview(mark: NewMark, question: Question) -> Mark:
    """The mark as it would be stored. It writes nothing."""
    act = Decision(uuid4(), None, timezone.now())
    return _assemble(mark.answer.pk, question, mark.content, mark.origin, act, QuestionRubric.of(question))


def _assemble(
    answer_id: int,
    question: Question,
    content: MarkContent,
    origin: MarkOrigin,
    act: Decision,
    rubric: QuestionRubric,
) -> Mark:
    """The one place where a mark is made. Its ticks get their rows when it is stored."""
    comment, own_comment = _comments(content, rubric)
    mark = Mark(
        answer_id=answer_id,
        out_of=question.points,
        points=content.points,
        comment=comment,
        own_comment=own_comment,
        cut_off=content.cut_off,
        **vars(origin) | {"revision": origin.revision or question.revision},
        decision=act.id,
        marker_id=act.marker_id,
        made_at=act.made_at,
    )
    mark.ticks = content.ticks
    return mark


def _comments(content: MarkContent, rubric: QuestionRubric) -> tuple[str, str]:
    """A mark's `comment` and `own_comment`."""
    if not content.ticks:
        return content.own_comment, ""
    texts = [item.text for item in rubric.ticked(content.ticks) if item.points <= 0]
    return "\n".join(filter(None, [*texts, content.own_comment])), content.own_comment


def _store(
    rows: Sequence[tuple[Mark, QuestionRubric]], user: User | None, cause: str, **details: bool
) -> None:
    by_rubric = defaultdict(list)
    for mark, rubric in rows:
        by_rubric[rubric].append(mark)
    for rubric, own in by_rubric.items():
        set_ids = store_tick_sets(rubric, [mark.ticks for mark in own])
        for mark in own:
            mark.tick_set_id = set_ids[mark.ticks]
    marks, now = [mark for mark, _ in rows], timezone.now()
    Mark.objects.bulk_create(marks, update_conflicts=True, unique_fields=["answer"], update_fields=STATE)
    MarkChange.objects.bulk_create(_entry(mark, user, now, cause=cause, **details) for mark in marks)
    _stamp(rubric.question_id for rubric in by_rubric)


def _stamp(question_ids: Iterable[int]) -> None:
    stamps = [MarksStamp(question_id=pk, stamp=uuid4()) for pk in sorted(set(question_ids))]
    MarksStamp.objects.bulk_create(
        stamps, update_conflicts=True, unique_fields=["question"], update_fields=["stamp"]
    )


def _entry(mark: Mark, user: User | None, now: datetime, **changes: object) -> MarkChange:
    state = {name: getattr(mark, name) for name in STATE}
    return MarkChange(answer_id=mark.pk, changed_by=user, changed_at=now, **state | changes)
