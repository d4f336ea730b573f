"""Putting a question right after marking has begun."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from django.db import transaction

from courses.assignments.actions.revisions import revise
from courses.models import Answer, Question, User
from courses.points import round_points
from courses.queue import wake
from grading.corrections.outdated import outdated_marks
from grading.corrections.tasks import reassess
from grading.marks.writer import amend_marks, lock_questions, remove_marks, save_marks
from grading.models import Mark, MarkChange, MarkKind, Regrade
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.requests import request_scoring
from grading.scoring.equality import equality_key


def set_outcome(question: Question, outcome: str) -> None:
    """Void a question, or give it to everyone. Its marks stay, so this can be taken back."""
    Question.objects.filter(pk=question.pk).update(outcome=outcome)


@transaction.atomic
def mute_flags(question: Question, flags: Collection[str]) -> None:
    if set(flags) != set(question.muted_flags):
        Question.objects.filter(pk=question.pk).update(muted_flags=sorted(set(flags)))
        revise([question.pk])


@transaction.atomic
def make_reference(answer: Answer, percent: int) -> None:
    """Add an answer to the references or, if an equal one is there, change that one's credit."""
    question = lock_questions([answer.question_id])[answer.question_id]
    key = equality_key(answer.text, question.case_sensitive)
    equal = [
        one.pk for one in question.references.all() if equality_key(one.text, question.case_sensitive) == key
    ]
    if not question.references.filter(pk__in=equal).update(percent=percent):
        question.references.create(text=answer.text, percent=percent, source=answer)
    revise([question.pk])


def request_reassessment(question: Question) -> None:
    wake(reassess, question.pk)


@transaction.atomic
def accept_again(question: Question, shown: Mapping[int, tuple[str, float]], user: User) -> int:
    """Accept the credits that were listed, each with the decision that it replaces, if that still stands."""
    question = lock_questions([question.pk])[question.pk]
    saved = question.saved_comments.in_bulk()
    marks = []
    for mark in outdated_marks(question).filter(pk__in=shown).select_related("answer"):
        decision, credit = shown[mark.pk]
        if decision == str(mark.decision):
            mark.compose(
                question.points_for(credit), mark.own[1], [saved[pk] for pk in mark.saved_comment_ids]
            )
            mark.seen_credit, mark.revision = credit, question.revision
            mark.seen_method = DEFAULT_METHOD
            marks.append(mark)
    # Marks accepted in bulk stay part of that decision, so that undoing it still removes them.
    amend_marks([mark for mark in marks if mark.kind == MarkKind.BULK], user, MarkChange.Cause.MARKED)
    save_marks([mark for mark in marks if mark.kind != MarkKind.BULK], user)
    return len(marks)


def rescale_marks(question: Question, old_points: Decimal, policy: str, user: User | None) -> None:
    """Inside the action that changed a question's points: "scale", "keep" or "remove" its marks."""
    lock_questions([question.pk])

    def converted(points: Decimal) -> Decimal:
        scaled = round_points(points * question.points / old_points) if policy == "scale" else points
        return min(scaled, question.points)

    for comment in question.saved_comments.all():
        comment.deduction = converted(comment.deduction)
        comment.save(update_fields=["deduction"])
    for regrade in Regrade.objects.filter(answer__question=question):
        regrade.points_before = converted(regrade.points_before)
        regrade.save(update_fields=["points_before"])
    marks = list(Mark.objects.filter(answer__question=question))
    if policy == "remove":
        remove_marks(marks, user, MarkChange.Cause.POINTS_CHANGED)
    else:
        for mark in marks:
            mark.points, mark.out_of = converted(mark.points), question.points
            mark.own_points = None if mark.own_points is None else converted(mark.own_points)
        amend_marks(marks, user, MarkChange.Cause.POINTS_CHANGED)
    request_scoring([question.pk])
