from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, Enrolment
from grading.calibration.picking import candidates
from grading.marks.assessing import assessment_fields, lock_unchanged
from grading.marks.content import MarkContent
from grading.models import CalibrationAnswer, CalibrationMark

MOST_ANSWERS = 30


@transaction.atomic
def add_answers(assignment: Assignment, answer_ids: Collection[int]) -> None:
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    present = set(
        CalibrationAnswer.objects.filter(answer__question__in=questions).values_list("pk", flat=True)
    )
    new = set(answer_ids) - present
    if not answer_ids:
        raise ValidationError(_("Tick at least one answer."))
    if len(present | new) > MOST_ANSWERS:
        raise ValidationError(_("A practice set holds at most %(most)s answers.") % {"most": MOST_ANSWERS})
    answers = list(candidates(assignment).filter(pk__in=new))
    if len(answers) != len(new):
        raise ValidationError(_("A mark changed while this page was open. Look, then save again."))
    for answer in answers:
        CalibrationAnswer.objects.create(answer=answer, picked=answer.mark_changes.latest("pk"))


@transaction.atomic
def remove_answer(answer: Answer) -> None:
    lock_questions([answer.question_id])
    CalibrationAnswer.objects.filter(pk=answer.pk).delete()


@transaction.atomic
def practise(answer: Answer, marker: Enrolment, content: MarkContent) -> None:
    """Once only, since the instructor's mark is shown next."""
    lock_unchanged(answer.question)
    assert marker.user
    if not CalibrationAnswer.objects.waiting_for(marker.user).filter(pk=answer.pk).exists():
        raise ValidationError(_("This answer no longer waits for your practice mark, so nothing was saved."))
    fields = assessment_fields(answer.question, content)
    CalibrationMark.objects.create(calibration_answer_id=answer.pk, marker=marker, **fields)
