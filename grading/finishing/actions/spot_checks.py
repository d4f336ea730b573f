"""Starting a spot check, marking its sample, and closing it."""

from decimal import Decimal
from random import SystemRandom

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import User
from courses.points import round_points
from grading.finishing.bound import is_off
from grading.finishing.statements import next_number, sample_sizes
from grading.finishing.status import POOL, answers_in, checks_of
from grading.marks.alike import equals_of, mark_of
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.scope import Scope
from grading.marks.writer import POINTS_CHANGED, save_marks
from grading.models import FrozenSuggestion, SpotCheck, Visit

SampleResult = FrozenSuggestion.SampleResult


@transaction.atomic
def start_check(scope: Scope, size: int, tolerance: int) -> SpotCheck:
    """Freeze the rounded suggestions of the unmarked, unflagged answers, and draw a sample of them."""
    assert scope.assignment
    questions = lock_questions(scope.questions.values_list("pk", flat=True))
    refuse_while_open(scope)
    answers = answers_in(scope).filter(status__in=POOL)
    pool = list(answers.values_list("pk", "question", "suggestion__key", "suggestion__credit"))
    if size not in sample_sizes(len(pool)):
        raise ValidationError(_("Too few answers are left for a sample of that size."))
    check = SpotCheck.objects.create(
        assignment=scope.assignment,
        question=scope.question,
        number=next_number(scope),
        pool_size=len(pool),
        sample_size=size,
        tolerance=tolerance,
    )
    drawn = sorted(SystemRandom().sample(pool, size), key=lambda row: questions[row[1]].position)
    places = {row[0]: place for place, row in enumerate(drawn, 1)}
    FrozenSuggestion.objects.filter(answer__question__in=questions).delete()
    FrozenSuggestion.objects.bulk_create(
        FrozenSuggestion(
            answer_id=pk,
            spot_check=check,
            key=key,
            points=questions[question].points_for(credit),
            out_of=questions[question].points,
            step=questions[question].step,
            revision=questions[question].revision,
            place=places.get(pk),
        )
        for pk, question, key, credit in pool
    )
    return check


def refuse_while_open(scope: Scope) -> None:
    if checks_of(scope).filter(errors=None).exists():
        raise ValidationError(_("A spot check is under way. Finish it first."))


@transaction.atomic
def judge(drawn: FrozenSuggestion, user: User, points: Decimal | None, comment: str = "") -> bool:
    """Mark a drawn answer and its equals blind, or skip it with no points.

    Says whether that became its mark: one that it got elsewhere in the meantime stays.
    """
    answer = drawn.answer
    question = lock_questions([answer.question_id])[answer.question_id]
    check = _lock_open(drawn.spot_check_id)
    drawn = check.frozen.get(pk=drawn.pk)
    if drawn.given is not None and (drawn.marker_id != user.pk or points is None):
        raise ValidationError(_("That answer already had its mark for this check, which stands."))
    if points is not None and question.points != answer.question.points:
        raise ValidationError(POINTS_CHANGED)
    equal = check.frozen.filter(answer__question=question, key=drawn.key)
    decision = None
    if points is None:
        equal.update(verdict=SampleResult.SKIPPED)
    else:
        if marks := _blind_marks(drawn, user, points, comment):
            decision = save_marks(marks, user)
        given = round_points(points * drawn.out_of / question.points)
        off = is_off(given, drawn.points, drawn.out_of, check.tolerance)
        verdict = SampleResult.OFF if off else SampleResult.AGREED
        equal.update(verdict=verdict, given=given, marker=user, decision=decision)
    if not check.sample.filter(verdict="").exists():
        _close(check)
    return decision is not None


@transaction.atomic
def end_check(check: SpotCheck) -> None:
    """Close a check early. What is left counts as errors, so giving up on a bad sample does not help."""
    check = _lock_open(check.pk)
    left = check.sample.filter(verdict="")
    for question, key in set(left.values_list("answer__question", "key")):
        check.frozen.filter(answer__question=question, key=key).update(verdict=SampleResult.SKIPPED)
    _close(check)


def _blind_marks(drawn: FrozenSuggestion, user: User, points: Decimal, comment: str) -> list[NewMark]:
    equal = [drawn.answer, *equals_of(drawn.answer.question, [drawn.answer])]
    free = [answer for answer in equal if not (mark := mark_of(answer)) or mark.decision == drawn.decision]
    if drawn.answer not in free or not drawn.answer.is_current:
        return []
    has_seen = Visit.objects.filter(answer__in=equal, marker__user=user, saw_suggestion=True).exists()
    content = MarkContent(points, comment)
    return [
        NewMark(answer, content, MarkOrigin(is_blind=not has_seen, is_copy=answer != drawn.answer))
        for answer in free
    ]


def _lock_open(pk: int) -> SpotCheck:
    check = SpotCheck.objects.select_for_update(no_key=True).get(pk=pk)
    if not check.is_open:
        raise ValidationError(_("This spot check has ended."))
    return check


def _close(check: SpotCheck) -> None:
    # Counted from the agreements, so that a drawn answer that was since erased is an error too.
    agreed = check.sample.filter(verdict=SampleResult.AGREED).count()
    check.errors = check.sample_size - agreed
    check.save(update_fields=["errors"])
