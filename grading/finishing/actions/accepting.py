"""Accepting an assignment's sure answers unread, and taking that back."""

from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, Question, User
from grading.finishing.outlook import outlook_of
from grading.finishing.unread_marks import NO_REASON, LevelKey, Reasons, UnreadMark, unread_marks
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import MarkOrigin, NewMark
from grading.marks.references import references_for_students
from grading.marks.writer import save_marks, undo
from grading.models import Acceptance, AcceptedRisk, MarkingTarget, MarkKind, UnreadReason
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
            raise ReasonsNeeded(NO_REASON)
        stored = {"text": text, "out_of": questions[question_id].points}
        UnreadReason.objects.update_or_create(question_id=question_id, points=points, defaults=stored)


def _new_mark(unread: UnreadMark, reasons: Reasons) -> NewMark:
    answer, content = unread.answer, unread.content
    if unread.lacks_reason:
        content = content.with_comment(reasons.texts.get(unread.level, ""))
    origin = MarkOrigin(kind=MarkKind.BULK, seen_credit=answer.mark, seen_method=DEFAULT_METHOD)
    return NewMark(Answer(pk=answer.pk, question_id=answer.question_id), content, origin)


@transaction.atomic
def undo_acceptances(assignment: Assignment, acceptances: Iterable[Acceptance], user: User) -> int:
    """Remove their marks, except those that a person has since replaced. Says how many."""
    lock_questions(assignment.questions.values_list("pk", flat=True))  # all at once, so in order
    count = 0
    for acceptance in acceptances:
        count += undo(acceptance.decision, user)
        acceptance.delete()
    return count
