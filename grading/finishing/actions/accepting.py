"""Accepting an assignment's sure answers unread, and taking that back."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, User
from grading.finishing.outlook import outlook_of
from grading.marks.alike import precedents_by_key
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.displayed_suggestion import suggested_points
from grading.marks.writer import save_marks, undo
from grading.models import Acceptance, AcceptedRisk, MarkingTarget, MarkKind
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.status import is_refreshing
from grading.scoring.stopping import Target


def set_target(assignment: Assignment, target: Target) -> None:
    MarkingTarget.objects.update_or_create(assignment=assignment, defaults={"target": target})


@transaction.atomic
def accept_sure(assignment: Assignment, visible: VisibleSuggestions, counted: str, user: User) -> int:
    """Give the sure answers their suggested marks, if they are still those that a page counted.

    `counted` is the `sure_digest` of that page's outlook. Says how many answers were marked.
    """
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    if is_refreshing(list(questions)):
        raise ValidationError(_("Nothing was accepted, because the suggestions are being updated."))
    outlook = outlook_of(assignment, visible)
    if not outlook.sure or outlook.sure_digest != counted:
        raise ValidationError(_("Nothing was accepted, because the suggestions have changed. Look again."))
    precedents = precedents_by_key(questions)
    marks, risks = [], {}
    for answer in outlook.sure:
        assert answer.mark is not None and answer.risk is not None
        precedent = precedents[answer.key]
        if precedent.is_conflict:  # its flag is turned off, but there is still no one mark to copy
            continue
        points = suggested_points(questions[answer.question_id], answer.mark)
        content = MarkContent.of(precedent.mark) if precedent.mark else MarkContent(points)
        origin = MarkOrigin(kind=MarkKind.BULK, seen_credit=answer.mark, seen_method=DEFAULT_METHOD)
        marks.append(NewMark(Answer(pk=answer.pk, question_id=answer.question_id), content, origin))
        risks[answer.pk] = answer.risk
    if not marks:
        raise ValidationError(_("Equal answers have different marks, so a person must mark the rest."))
    acceptance = Acceptance.objects.create(assignment=assignment, decision=save_marks(marks, user))
    AcceptedRisk.objects.bulk_create(
        AcceptedRisk(acceptance=acceptance, answer_id=pk, risk=risk) for pk, risk in risks.items()
    )
    return len(marks)


@transaction.atomic
def undo_acceptances(assignment: Assignment, acceptances: Iterable[Acceptance], user: User) -> int:
    """Remove their marks, except those that a person has since replaced. Says how many."""
    lock_questions(assignment.questions.values_list("pk", flat=True))  # all at once, so in order
    count = 0
    for acceptance in acceptances:
        count += undo(acceptance.decision, user)
        acceptance.delete()
    return count
