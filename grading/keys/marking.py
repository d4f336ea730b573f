"""The marks that an answer key gives. It leaves every mark of another kind alone."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Question, User
from courses.points import round_points
from grading.keys.stored import key_of
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import record_decision, remove_marks
from grading.models import Mark, MarkChange, MarkKind, load_ticks

BY_KEY = MarkOrigin(kind=MarkKind.KEY)


class KeyMarkChange(NamedTuple):
    text: str
    old: Decimal | None  # none: no mark
    new: Decimal | None  # none: a person must mark it


def points_for(question: Question, credit: float | None) -> Decimal | None:
    return None if credit is None else round_points(question.points * Decimal(f"{credit:.6f}"))


class KeyMarker:
    """Scores each text once, with the question's key and points as they are in memory."""

    def __init__(self, question: Question, language: str) -> None:
        self.question = question
        self.score = cache(partial(key_of(question).score, language=language))

    def changes(self) -> dict[int, KeyMarkChange]:
        """By answer. It writes nothing."""
        answers = self.question.answers.markable().filter(Q(mark=None) | Q(mark__kind=MarkKind.KEY))
        changes = {}
        for pk, text, old in answers.values_list("pk", "text", "mark__points"):
            new = points_for(self.question, self.score(text).credit)
            if new != old:
                changes[pk] = KeyMarkChange(text, old, new)
        return changes

    def write(self, user: User | None) -> int:
        """The caller has locked the question. Says how many marks changed."""
        question, changes = self.question, self.changes()
        standing = Mark.objects.in_bulk(changes)
        load_ticks(standing.values())
        given, removed = [], []
        for pk, change in changes.items():
            if change.new is None:
                removed.append(standing[pk])
                continue
            comment = standing[pk].marker_comment if pk in standing else ""
            answer = Answer(pk=pk, question_id=question.pk)
            given.append(NewMark(answer, MarkContent(change.new, comment), BY_KEY))
        kept_markers = dict.fromkeys(changes)  # the history names the user, but the marks are nobody's
        record_decision(given, user, {question.pk: question}, kept_markers=kept_markers)
        remove_marks(removed, user, MarkChange.Cause.MARKED)
        return len(changes)


def give_key_marks(question_id: int) -> None:
    """For a worker. It scores before it takes the lock, so that no one waits for that."""
    question = Question.objects.with_key().select_related("assignment__course").filter(pk=question_id).first()
    if not question:
        return
    marker = KeyMarker(question, question.assignment.course.language)
    if not marker.changes():
        return
    with transaction.atomic():
        locked = lock_questions([question_id]).get(question_id)
        # Whoever changed the question meanwhile has asked for its marks again.
        if locked and (locked.revision, locked.points) == (question.revision, question.points):
            marker.write(None)


def marks_by_hand(question: Question) -> int:
    return Mark.objects.filter(answer__question=question).exclude(kind=MarkKind.KEY).count()


def commonest(changes: Iterable[KeyMarkChange]) -> list[tuple[KeyMarkChange, int]]:
    return Counter(changes).most_common()
