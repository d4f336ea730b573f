"""Saving all that a marker did on the table, as one decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Question, User
from courses.models.assignments import MAX_TEXT
from grading.marks.alike import mark_of
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import POINTS_CHANGED, record_decision
from grading.models import Mark, MarkKind, QuestionRubric, RubricItem, load_ticks
from grading.pipeline.requests import request_scoring
from grading.review.snapshot import RUBRIC_CHANGED
from grading.review.table.snapshot import RowSnapshot, worths_digest


@dataclass(frozen=True)
class RowInput:
    """What the marker asked for one row. None leaves that part of its mark as it is."""

    seen: RowSnapshot
    points: Decimal | None
    is_accepted: bool  # the points are those that were offered
    comment: str | None  # in place of its own
    added_comment: str
    added_saved: RubricItem | None


class Saved(NamedTuple):
    decision: UUID
    marked: int
    revised: int  # of those, the answers that their students have replaced since


@transaction.atomic
def save_rows(question: Question, inputs: Sequence[RowInput], marker: User) -> Saved:
    """Saves every row or, with a `ValidationError`, none."""
    question = lock_questions([question.pk])[question.pk]
    if any(Decimal(row.seen.out_of) != question.points for row in inputs):
        raise ValidationError(POINTS_CHANGED)
    ids = [pk for row in inputs for pk in row.seen.answer_ids]
    answers = question.answers.select_related("mark").in_bulk(ids)
    precedents = Mark.objects.in_bulk([row.seen.precedent_id for row in inputs if row.seen.precedent_id])
    rubric = QuestionRubric.of(question)
    for row in inputs:
        if row.is_accepted and row.seen.worths != worths_digest(rubric, row.seen.offered_ticks):
            raise ValidationError(RUBRIC_CHANGED)
    load_ticks([*map(mark_of, answers.values()), *precedents.values()])
    marks, kept_markers = [], {}
    for row in inputs:
        precedent = precedents.get(row.seen.precedent_id) if row.is_accepted else None
        for index, answer in enumerate(answers[pk] for pk in row.seen.answer_ids if pk in answers):
            old = mark_of(answer)
            if not row.seen.showed(old):
                raise ValidationError(_("A mark changed while this page was open. Look, then save again."))
            content = _content(question, row, old or precedent, rubric)
            if old and old.points == content.points and not (row.is_accepted and not old.is_judged):
                # A comment alone changes neither who gave the points nor how they came about.
                if content != MarkContent.of(old):
                    marks.append(NewMark(answer, content, MarkOrigin.of(old)))
                    kept_markers[answer.pk] = old.marker_id
                continue
            origin = _origin(row, content)
            marks.append(NewMark(answer, content, replace(origin, is_copy=True) if index else origin))
    decision = record_decision(marks, marker, {question.pk: question}, kept_markers=kept_markers)
    request_scoring([question.pk])
    return Saved(decision, len(marks), sum(not mark.answer.is_current for mark in marks))


def _content(question: Question, row: RowInput, start: Mark | None, rubric: QuestionRubric) -> MarkContent:
    # With neither points nor a mark, a deduction comes off full points, as on the review page.
    content = MarkContent.of(start) if start else MarkContent(question.points)
    if row.is_accepted and not start:
        content = replace(content, ticks=row.seen.offered_ticks)
    if row.points is not None:
        content = content.with_points(row.points)
    if row.comment is not None:
        content = content.with_comment(row.comment)
    if row.added_comment and f"\n{row.added_comment}\n" not in f"\n{content.own_comment}\n":
        content = content.with_comment(f"{content.own_comment}\n{row.added_comment}".strip())
        if len(content.own_comment) > MAX_TEXT:
            raise ValidationError(_("That would make a comment too long."))
    if row.added_saved:
        content = content.with_ticks(rubric, content.ticks.with_verdict(row.added_saved.pk, True))
    return content


def _origin(row: RowInput, content: MarkContent) -> MarkOrigin:
    seen = row.seen
    is_as_offered = row.is_accepted and content.points == seen.offered_points
    is_copy = is_as_offered and seen.precedent_id is not None
    return MarkOrigin(
        kind=MarkKind.ACCEPTED if is_as_offered and not is_copy else MarkKind.TYPED,
        is_blind=seen.is_blind,
        is_copy=is_copy,
        seen_credit=seen.credit,
        seen_method=seen.method,
        revision=seen.revision,
    )
