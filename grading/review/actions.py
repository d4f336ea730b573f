"""A marker's decision about the answer on their screen."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from courses.models import Answer, Question, User
from grading.marks.alike import equals_of, following, mark_of, same_mark
from grading.marks.writer import lock_questions, record_decision
from grading.models import Mark, MarkKind, Priority, ScoringRequest, Visit
from grading.review.snapshot import PageSnapshot

ORIGIN = ("kind", "is_blind", "is_copy", "seen_credit", "seen_method", "revision")


@dataclass(frozen=True)
class MarkInput:
    seen: PageSnapshot
    points: Decimal
    is_accepted: bool  # the points are those that were offered
    comment: str
    saved_comment_ids: Collection[int]
    member_ids: Collection[int]  # the wordings that stay in the group
    with_equals: bool


class PointsChangedError(Exception):
    """The question is no longer worth what the marker saw."""


class CollisionError(Exception):
    """The answer has a mark that the marker has not seen."""

    def __init__(self, theirs: Mark, mine: Mark) -> None:
        self.theirs, self.mine = theirs, mine


@transaction.atomic
def decide(answer: Answer, mark_input: MarkInput, marker: User) -> list[Answer]:
    """Mark an answer and those that go with it. Returns those left alone, since they have other marks.

    It wakes no worker. One that shares the server's process would slow the marker's next page, so the
    caller wakes it once that page is made.
    """
    question = lock_questions([answer.question_id])[answer.question_id]
    if question.points != Decimal(mark_input.seen.out_of):
        raise PointsChangedError
    fresh = question.answers.select_related("mark")
    answer = fresh.get(pk=answer.pk)
    saved = list(question.saved_comments.filter(pk__in=mark_input.saved_comment_ids))
    is_suggested = mark_input.is_accepted and not mark_input.seen.is_precedent
    is_accepted = is_suggested and not any(one.deduction for one in saved)

    def mark_for(one: Answer) -> Mark:
        old = mark_of(one)  # read first: a new Mark takes its place on the answer
        mark = Mark(
            answer=one,
            kind=MarkKind.ACCEPTED if is_accepted else MarkKind.TYPED,
            is_copy=one is not answer or (mark_input.is_accepted and mark_input.seen.is_precedent),
            is_blind=mark_input.seen.is_blind,
            seen_credit=mark_input.seen.credit,
            seen_method=mark_input.seen.method,
            revision=mark_input.seen.revision,
        )
        mark.compose(mark_input.points, mark_input.comment, saved)
        if old and _only_comments(old, mark, marker):
            for name in ORIGIN:
                setattr(mark, name, getattr(old, name))
        return mark

    standing, mine = mark_of(answer), mark_for(answer)
    is_unseen = standing is not None and str(standing.decision) != mark_input.seen.decision
    if standing and is_unseen and not same_mark(standing, mine):
        raise CollisionError(standing, mine)
    others = _companions(question, answer, mark_input)
    followers = following(standing, others)
    if is_unseen:  # the same mark is there already, as after a double click: add only what is missing
        marks = [mark_for(one) for one in followers if not mark_of(one)]
    else:
        marks = [mine, *map(mark_for, followers)]
    left_alone = [one for one in set(others).difference(followers) if one.mark.points != mine.points]
    record_decision(marks, marker, {question.pk: question})
    visit = Visit.objects.filter(answer=answer, marker__user=marker)
    visit.update(opened_at=None, skipped_at=None, marked_at=timezone.now())
    ScoringRequest.objects.create(question=question, priority=Priority.INTERACTIVE)
    return left_alone


def _only_comments(old: Mark, new: Mark, marker: User) -> bool:
    """Adding a comment to one's own mark does not change how its points came about."""
    return (old.points, old.marker_id) == (new.points, marker.pk) and old.kind != MarkKind.BULK


def _companions(question: Question, answer: Answer, mark_input: MarkInput) -> list[Answer]:
    members = list(question.answers.markable().filter(pk__in=mark_input.member_ids).select_related("mark"))
    wordings = [answer, *members] if mark_input.with_equals else members
    return members + (equals_of(question, wordings) if wordings else [])
