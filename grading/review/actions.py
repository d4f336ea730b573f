"""A marker's decision about the answer on their screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Question, User
from grading.marks.alike import Precedent, copies_of, equals_of, following, mark_of, same_mark
from grading.marks.content import ZERO, MarkContent, MarkOrigin, NewMark
from grading.marks.writer import preview, record_decision
from grading.models import Mark, MarkKind, QuestionRubric, Ticks, Visit
from grading.pipeline.requests import request_scoring
from grading.review.snapshot import PageSnapshot, worths_of


@dataclass(frozen=True)
class MarkInput:
    seen: PageSnapshot
    points: Decimal | None  # before deductions; where the ticks make the mark, a total typed in its place
    is_accepted: bool  # the points are those that were offered, or the ticks were left to make them
    may_be_unchanged: bool  # the points may be just what the page started from
    comment: str
    ticked_ids: Collection[int]
    member_ids: Collection[int]  # the other spellings and wordings that were left ticked
    with_equals: bool

    @property
    def takes_precedent(self) -> bool:
        return self.is_accepted and self.seen.is_precedent


class PointsChangedError(Exception):
    """The question, or an item of its rubric, is no longer worth what the marker saw."""


class CollisionError(Exception):
    """The answer has a mark that the marker has not seen. `others` have it too, and would lose it."""

    def __init__(self, theirs: Mark, mine: Mark, others: Sequence[Answer]) -> None:
        self.theirs, self.mine, self.others = theirs, mine, others


@transaction.atomic
def decide(answer: Answer, mark_input: MarkInput, marker: User) -> list[Answer]:
    """Mark an answer and those that go with it. Returns those left alone, since they have other marks."""
    seen = mark_input.seen
    question = lock_questions([answer.question_id])[answer.question_id]
    rubric = QuestionRubric.of(question)
    if question.points != Decimal(seen.out_of) or worths_of(rubric, seen.item_ids) != seen.worths:
        raise PointsChangedError
    answer = question.answers.select_related("mark").get(pk=answer.pk)
    standing = mark_of(answer)
    if seen.is_sum_of_ticks:
        content = _sum_of_ticks(rubric, mark_input)
    else:
        content = _points_less_deductions(answer, rubric, mark_input)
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
    origin = _origin(rubric, mark_input)
    marks = []
    for one in to_mark:
        own_origin = origin if one is answer else replace(origin, is_copy=True)
        marks.append(_in_place_of_old(NewMark(one, content, own_origin), question, marker))
    record_decision(marks, marker, {question.pk: question}, is_from_review=True)
    Visit.objects.filter(answer=answer, marker__user=marker).update(opened_at=None, skipped_at=None)
    request_scoring([question.pk])
    return [one for one in set(others).difference(to_mark) if one.mark.points != content.points]


def _sum_of_ticks(rubric: QuestionRubric, mark_input: MarkInput) -> MarkContent:
    seen = mark_input.seen
    ticks = Ticks.among(seen.item_ids, mark_input.ticked_ids)
    if mark_input.points is None:
        if seen.start_total is None:
            start = MarkContent(ZERO, mark_input.comment, Ticks.among(seen.item_ids, []))
        else:
            start_ticks = Ticks.among(seen.item_ids, seen.start_ticked)
            start = MarkContent(Decimal(seen.start_total), mark_input.comment, start_ticks)
        return start.with_ticks(rubric, ticks)
    adding = {item.pk for item in rubric.items.values() if item.points > 0}
    if mark_input.points and seen.start_total is None and not adding & ticks.ticked:
        # These points are for the whole answer: they do not say that it misses every item.
        ticks = Ticks(ticks.ticked, ticks.unticked - adding)
    return MarkContent(mark_input.points, mark_input.comment, ticks)


def _points_less_deductions(answer: Answer, rubric: QuestionRubric, mark_input: MarkInput) -> MarkContent:
    assert mark_input.points is not None
    start = _filled_in(answer, mark_input)
    if start is None or start.before_deductions(rubric) != mark_input.points:
        start = MarkContent(mark_input.points)
    ticks = Ticks.among(mark_input.seen.item_ids, mark_input.ticked_ids)
    return start.with_comment(mark_input.comment).with_ticks(rubric, ticks)


def _filled_in(answer: Answer, mark_input: MarkInput) -> MarkContent | None:
    """The mark that the form started from, unless a button gave other points."""
    if mark_input.takes_precedent:
        equals = equals_of(answer.question, [answer])
        precedent = Precedent.of(answer.question, answer.text, map(mark_of, equals)).mark
        return MarkContent.of(precedent) if precedent else None
    if not (mark_input.may_be_unchanged and mark_input.seen.decision):
        return None
    shown = answer.mark_changes.filter(
        decision=mark_input.seen.decision, out_of=answer.question.points
    ).last()
    return MarkContent.of(shown) if shown else None


def _origin(rubric: QuestionRubric, mark_input: MarkInput) -> MarkOrigin:
    seen = mark_input.seen
    offered = [] if seen.decision else seen.start_ticked
    has_other_ticks = any(rubric.items[pk].points for pk in set(offered) ^ set(mark_input.ticked_ids))
    is_accepted = mark_input.is_accepted and not seen.is_precedent and not has_other_ticks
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
    if old.kind == MarkKind.KEY and old.points == new.content.points:
        # With only a comment added it stays the key's, so that a correction of the key still reaches it.
        return new._replace(origin=MarkOrigin.of(old))
    if old.is_judged and (old.points, old.marker_id) == (new.content.points, marker.pk):
        # Adding a comment to one's own mark does not change how its points came about.
        return new._replace(origin=MarkOrigin.of(old))
    return new


def _companions(question: Question, answer: Answer, mark_input: MarkInput) -> list[Answer]:
    members = list(question.answers.markable().filter(pk__in=mark_input.member_ids).select_related("mark"))
    shown = [answer, *members] if mark_input.with_equals else members
    return members + (copies_of(question, shown) if shown else [])
