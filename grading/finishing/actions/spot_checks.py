"""Starting a spot check, marking its sample, and closing it."""

from math import floor
from random import SystemRandom

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Assignment, User
from courses.points import round_points
from grading.finishing.audit import SAMPLE_SIZE, SampleResult, accepted_answers
from grading.finishing.outlook import counted_answers, target_of
from grading.marks.alike import by_spelling, copies_of, mark_of, spelling_in
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import POINTS_CHANGED, save_marks
from grading.models import FrozenSuggestion, Mark, SpotCheck, Visit
from grading.scoring.stopping import TOLERANCE, is_off


@transaction.atomic
def start_check(assignment: Assignment) -> SpotCheck:
    """Draw a sample of the marks that were accepted unread. While a check is open, gives that one."""
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    if under_way := assignment.spot_checks.filter(errors=None).first():
        return under_way
    answers = accepted_answers(assignment).filter(suggestion__isnull=False)
    pool = list(answers.values_list("pk", "question", "suggestion__key", "mark__points"))
    if not pool:
        raise ValidationError(_("No mark was accepted unread, so there is nothing to check."))
    check = SpotCheck.objects.create(
        assignment=assignment,
        number=assignment.spot_checks.aggregate(last=Max("number", default=0))["last"] + 1,
        pool_size=len(pool),
        sample_size=min(SAMPLE_SIZE, len(pool)),
        tolerance=round(100 * TOLERANCE),
        allowed_off=floor(target_of(assignment).share * counted_answers(assignment).count()),
    )
    drawn = SystemRandom().sample(pool, check.sample_size)
    drawn.sort(key=lambda row: questions[row[1]].position)
    FrozenSuggestion.objects.filter(answer__in=[row[0] for row in drawn]).delete()
    FrozenSuggestion.objects.bulk_create(
        FrozenSuggestion(
            answer_id=pk,
            spot_check=check,
            key=key,
            points=points,
            out_of=questions[question].points,
            place=place,
        )
        for place, (pk, question, key, points) in enumerate(drawn, 1)
    )
    return check


@transaction.atomic
def judge(drawn: FrozenSuggestion, user: User, content: MarkContent) -> bool:
    """Mark a drawn answer blind, with those that are spelt the same.

    Says whether that became its mark: one that a person gave it elsewhere in the meantime stays.
    """
    answer = drawn.answer
    question = lock_questions([answer.question_id])[answer.question_id]
    check = _lock_open(drawn.spot_check_id)
    drawn = check.frozen.get(pk=drawn.pk)
    if drawn.given is not None and drawn.marker_id != user.pk:
        raise ValidationError(_("That answer already had its mark for this check, which stands."))
    if question.points != answer.question.points:
        raise ValidationError(POINTS_CHANGED)
    marks, points = _blind_marks(drawn, user, content), content.points
    decision = save_marks(marks, user) if marks else None
    given = round_points(points * drawn.out_of / question.points)
    differs = is_off(float(points / question.points), float(drawn.points / drawn.out_of))
    verdict = SampleResult.OFF if differs else SampleResult.AGREED
    equal = check.sample.filter(answer__question=question, key=drawn.key)
    spellings = by_spelling(question, question.answers.filter(frozen__in=equal))
    copies = equal.filter(answer__in=spellings[spelling_in(question, answer.text)])
    copies.update(verdict=verdict, given=given, marker=user, decision=decision)
    if not check.sample.filter(verdict="").exists():
        _close(check)
    return decision is not None


@transaction.atomic
def end_check(check: SpotCheck) -> None:
    """Close a check early. What is left counts as errors, so giving up on a bad sample does not help."""
    check = _lock_open(check.pk)
    check.sample.filter(verdict="").update(verdict=SampleResult.SKIPPED)
    _close(check)


def _blind_marks(drawn: FrozenSuggestion, user: User, content: MarkContent) -> list[NewMark]:
    equal = [drawn.answer, *copies_of(drawn.answer.question, [drawn.answer])]
    free = [answer for answer in equal if _may_replace(mark_of(answer), drawn)]
    if drawn.answer not in free or not drawn.answer.is_current:
        return []
    has_seen = Visit.objects.filter(answer__in=equal, marker__user=user, saw_suggestion=True).exists()
    return [
        NewMark(answer, content, MarkOrigin(is_blind=not has_seen, is_copy=answer != drawn.answer))
        for answer in free
    ]


def _may_replace(mark: Mark | None, drawn: FrozenSuggestion) -> bool:
    return not mark or not mark.is_judged or mark.decision == drawn.decision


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
