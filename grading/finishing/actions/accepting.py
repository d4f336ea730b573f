"""Accepting an assignment's sure answers unread, and taking that back."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, Question, User
from grading.finishing.outlook import outlook_of
from grading.finishing.unexplained import unexplained_ids
from grading.finishing.unread_marks import LevelKey, Reasons, UnreadMark, unread_marks
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import Amendment, MarkContent, MarkOrigin, NewMark
from grading.marks.references import references_for_students
from grading.marks.writer import amend_marks, save_marks, undo
from grading.models import (
    Acceptance,
    AcceptedRisk,
    Mark,
    MarkChange,
    MarkingTarget,
    MarkKind,
    UnreadReason,
    load_ticks,
)
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.status import is_refreshing
from grading.scoring.stopping import Target


def set_target(assignment: Assignment, target: Target) -> None:
    MarkingTarget.objects.update_or_create(assignment=assignment, defaults={"target": target})


class ReasonsNeeded(ValidationError):
    pass


@transaction.atomic
def accept_sure(
    assignment: Assignment, visible: VisibleSuggestions, counted: str, reasons: Reasons, user: User
) -> int:
    """Give the sure answers their suggested marks, if they are still those that a page counted.

    `counted` is the `sure_digest` of that page's outlook. Says how many answers were marked.
    """
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    if is_refreshing(list(questions)):
        raise ValidationError(_("Nothing was accepted, because the suggestions are being updated."))
    outlook = outlook_of(assignment, visible)
    if not outlook.sure or outlook.sure_digest != counted:
        raise ValidationError(_("Nothing was accepted, because the suggestions have changed. Look again."))
    unread = unread_marks(outlook, questions)
    if not unread:
        raise ValidationError(_("Equal answers have different marks, so a person must mark the rest."))
    _settle_reasons({one.level for one in unread if one.lacks_reason}, reasons, questions)
    decision = save_marks([_new_mark(one, reasons) for one in unread], user)
    acceptance = Acceptance.objects.create(
        assignment=assignment, decision=decision, shows_reference=reasons.shows_reference
    )
    AcceptedRisk.objects.bulk_create(
        AcceptedRisk(acceptance=acceptance, answer_id=one.answer.pk, risk=one.answer.risk or 0)
        for one in unread
    )
    return len(unread)


def _settle_reasons(levels: set[LevelKey], reasons: Reasons, questions: Mapping[int, Question]) -> None:
    """Refuse if a level has no reason, and otherwise remember the reasons."""
    references = references_for_students(questions) if reasons.shows_reference else {}
    if levels and not reasons.shows_reference:
        UnreadReason.objects.filter(question__in=questions, text="").delete()
    for question_id, points in levels:
        text = reasons.texts.get((question_id, points), "")
        if not text and question_id not in references:
            raise ReasonsNeeded(_("Nothing was saved. Each mark below needs a reason."))
        _remember(questions[question_id], points, text)


def _remember(question: Question, points: Decimal, text: str) -> None:
    stored = {"text": text, "out_of": question.points}
    UnreadReason.objects.update_or_create(question=question, points=points, defaults=stored)


def _new_mark(unread: UnreadMark, reasons: Reasons) -> NewMark:
    answer, content = unread.answer, unread.content
    if unread.lacks_reason:
        content = content.with_comment(reasons.texts.get(unread.level, ""))
    origin = MarkOrigin(kind=MarkKind.BULK, seen_credit=answer.mark, seen_method=DEFAULT_METHOD)
    return NewMark(Answer(pk=answer.pk, question_id=answer.question_id), content, origin)


@transaction.atomic
def explain_accepted(assignment: Assignment, reasons: Reasons, user: User) -> None:
    """Give each unread mark that has no reason the one for its level. It stays part of its acceptance."""
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    marks = list(Mark.objects.filter(pk__in=unexplained_ids(assignment)).select_related("answer"))
    load_ticks(marks)
    amendments = []
    for mark in marks:
        if text := reasons.texts.get((mark.answer.question_id, mark.points)):
            amendments.append(Amendment(mark, MarkContent.of(mark).with_comment(text)))
    amend_marks(amendments, user, MarkChange.Cause.MARKED)
    for (question_id, points), text in reasons.texts.items():
        _remember(questions[question_id], points, text)


@transaction.atomic
def undo_acceptances(assignment: Assignment, acceptances: Iterable[Acceptance], user: User) -> int:
    """Remove their marks, except those that a person has since replaced. Says how many."""
    lock_questions(assignment.questions.values_list("pk", flat=True))  # all at once, so in order
    count = 0
    for acceptance in acceptances:
        count += undo(acceptance.decision, user)
        acceptance.delete()
    return count
