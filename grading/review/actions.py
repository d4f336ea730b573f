"""A marker's decision about the answer on their screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Question, User
from grading.marks.alike import Precedent, equals_of, following, mark_of, same_mark
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import preview, record_decision
from grading.models import Mark, MarkKind, QuestionRubric, Ticks, Visit
from grading.pipeline.requests import request_scoring
from grading.review.snapshot import PageSnapshot


@dataclass(frozen=True)
class MarkInput:
    seen: PageSnapshot
    points: Decimal  # before deductions
    is_accepted: bool  # the points are those that were offered
    may_be_unchanged: bool  # the points may be just what the page started from
    comment: str
    saved_comment_ids: Collection[int]
    member_ids: Collection[int]  # the wordings that stay in the group
    with_equals: bool

    @property
    def takes_precedent(self) -> bool:
        return self.is_accepted and self.seen.is_precedent


class PointsChangedError(Exception):
    """The question is no longer worth what the marker saw."""


class CollisionError(Exception):
    """The answer has a mark that the marker has not seen. `others` have it too, and would lose it."""

    def __init__(self, theirs: Mark, mine: Mark, others: Sequence[Answer]) -> None:
        self.theirs, self.mine, self.others = theirs, mine, others


@transaction.atomic
def decide(answer: Answer, mark_input: MarkInput, marker: User) -> list[Answer]:
    """Mark an answer and those that go with it. Returns those left alone, since they have other marks."""
    seen = mark_input.seen
    question = lock_questions([answer.question_id])[answer.question_id]
    if question.points != Decimal(seen.out_of):
        raise PointsChangedError
    answer = question.answers.select_related("mark").get(pk=answer.pk)
    standing, content = mark_of(answer), _content(answer, mark_input)
    others = _companions(question, answer, mark_input)
    followers = following(standing, others)
    if standing and not seen.showed(standing):
        mine = preview(NewMark(answer, content), question)
        if not same_mark(standing, mine):
            raise CollisionError(standing, mine, [one for one in followers if mark_of(one)])
        # The same mark is there already, as after a double click: add only what is missing.
        to_mark = [one for one in followers if not mark_of(one)]
    elif seen.overruled:
        to_mark = [answer, *(one for one in followers if not mark_of(one) or seen.showed(one.mark))]
    else:
        to_mark = [answer, *followers]
    origin = _origin(question, mark_input, content)
    marks = []
    for one in to_mark:
        own_origin = origin if one is answer else replace(origin, is_copy=True)
        marks.append(_in_place_of_old(NewMark(one, content, own_origin), question, marker))
    record_decision(marks, marker, {question.pk: question}, is_from_review=True)
    Visit.objects.filter(answer=answer, marker__user=marker).update(opened_at=None, skipped_at=None)
    request_scoring([question.pk])
    return [one for one in set(others).difference(to_mark) if one.mark.points != content.points]


def _content(answer: Answer, mark_input: MarkInput) -> MarkContent:
    rubric, ticks = QuestionRubric.of(answer.question), Ticks(frozenset(mark_input.saved_comment_ids))
    start = _filled_in(answer, mark_input)
    if start is None or start.before_deductions(rubric) != mark_input.points:
        start = MarkContent(mark_input.points)
    return start.with_comment(mark_input.comment).with_ticks(rubric, ticks)


def _filled_in(answer: Answer, mark_input: MarkInput) -> MarkContent | None:
    """The mark that the form started from, unless a button gave other points."""
    if mark_input.takes_precedent:
        precedent = Precedent.among(map(mark_of, equals_of(answer.question, [answer]))).mark
        return MarkContent.of(precedent) if precedent else None
    if not (mark_input.may_be_unchanged and mark_input.seen.decision):
        return None
    shown = answer.mark_changes.filter(
        decision=mark_input.seen.decision, out_of=answer.question.points
    ).last()
    return MarkContent.of(shown) if shown else None


def _origin(question: Question, mark_input: MarkInput, content: MarkContent) -> MarkOrigin:
    seen = mark_input.seen
    deductions = question.rubric_items.filter(pk__in=content.ticks.ticked, points__lt=0)
    is_accepted = mark_input.is_accepted and not seen.is_precedent and not deductions.exists()
    return MarkOrigin(
        kind=MarkKind.ACCEPTED if is_accepted else MarkKind.TYPED,
        is_blind=seen.is_blind,
        is_copy=mark_input.takes_precedent,
        seen_credit=seen.credit,
        seen_method=seen.method,
        revision=seen.revision,
    )


def _in_place_of_old(new: NewMark, question: Question, marker: User) -> NewMark:
    old = mark_of(new.answer)
    if not old:
        return new
    if old.kind == MarkKind.ACCEPTED and (old.revision or 0) < question.revision:
        # A person has read it since the question changed, so Changed suggestions must leave it alone.
        return new._replace(origin=replace(new.origin, kind=MarkKind.TYPED))
    if old.is_judged and (old.points, old.marker_id) == (new.content.points, marker.pk):
        # Adding a comment to one's own mark does not change how its points came about.
        return new._replace(origin=MarkOrigin.of(old))
    return new


def _companions(question: Question, answer: Answer, mark_input: MarkInput) -> list[Answer]:
    members = list(question.answers.markable().filter(pk__in=mark_input.member_ids).select_related("mark"))
    wordings = [answer, *members] if mark_input.with_equals else members
    return members + (equals_of(question, wordings) if wordings else [])
