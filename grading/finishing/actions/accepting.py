"""Marking what is left of a question or an assignment in one go."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Question, User
from grading.finishing.actions.spot_checks import refuse_while_open
from grading.finishing.reading import UnmarkedWording
from grading.finishing.status import MarkingStatus, answers_in
from grading.marks.alike import precedents_by_key
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.scope import Scope
from grading.marks.writer import POINTS_CHANGED, save_marks, undo
from grading.models import Acceptance, MarkKind, SpotCheck, Visit
from grading.models.suggestions import DEFAULT_METHOD


@transaction.atomic
def accept_rest(scope: Scope, check: SpotCheck | None, user: User) -> int:
    """Apply what this check froze or, with none, the suggestions that no check covers. Says how many."""
    assert scope.assignment
    questions = lock_questions(scope.questions.values_list("pk", flat=True))
    refuse_while_open(scope)
    wanted = (
        {"status": MarkingStatus.FROZEN, "frozen__spot_check": check}
        if check
        else {"status": MarkingStatus.UNCHECKED}
    )
    answers = answers_in(scope).filter(**wanted)
    rows = answers.values_list("pk", "question", "suggestion__key", "suggestion__credit", "frozen__points")
    if not rows:
        raise ValidationError(_("Those suggestions can no longer be accepted. Please look again."))
    # A suggestion may be older than a person's mark on an equal answer, and equal answers get equal marks.
    precedents = precedents_by_key(questions)
    marks = []
    for pk, question_id, key, credit, frozen in rows:
        question, precedent = questions[question_id], precedents[question_id, key]
        if precedent.is_conflict:
            continue
        points = frozen if check else question.points_for(credit)
        content = MarkContent.of(precedent.mark) if precedent.mark else MarkContent(points)
        seen = float(frozen / question.points) if check else credit
        origin = MarkOrigin(kind=MarkKind.BULK, seen_credit=seen, seen_method=DEFAULT_METHOD)
        marks.append(NewMark(Answer(pk=pk, question_id=question_id), content, origin))
    if not marks:
        raise ValidationError(_("Equal answers have different marks, so a person must mark the rest."))
    Acceptance.objects.create(assignment=scope.assignment, spot_check=check, decision=save_marks(marks, user))
    return len(marks)


@transaction.atomic
def undo_acceptance(acceptance: Acceptance, user: User) -> int:
    """Remove its marks, except those that a person has since replaced. Says how many."""
    count = undo(acceptance.decision, user)
    acceptance.delete()
    return count


@transaction.atomic
def confirm_reading(question: Question, read: Mapping[UnmarkedWording, Decimal], user: User) -> int:
    """Give each wording its points, wherever its answers are still unmarked. Says how many."""
    if lock_questions([question.pk])[question.pk].points != question.points:
        raise ValidationError(POINTS_CHANGED)
    unmarked = set(
        Answer.objects.markable().filter(question=question, mark=None).values_list("pk", flat=True)
    )
    visits = Visit.objects.filter(question=question, marker__user=user, saw_suggestion=True)
    seen_ids = set(visits.values_list("answer", flat=True))
    marks = []
    for wording, points in read.items():
        origin = MarkOrigin(
            kind=MarkKind.ACCEPTED if points == wording.points else MarkKind.TYPED,
            is_blind=wording.is_hidden and wording.credit is None and seen_ids.isdisjoint(wording.answer_ids),
            seen_credit=wording.credit,
            seen_method=wording.method,
        )
        for index, pk in enumerate(pk for pk in wording.answer_ids if pk in unmarked):
            answer = Answer(pk=pk, question=question)
            marks.append(NewMark(answer, MarkContent(points), replace(origin, is_copy=index > 0)))
    save_marks(marks, user)
    return len(marks)
